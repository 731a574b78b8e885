// Iterations may store equal values in one element, although they read them from that array.
// tornado-flags: --tornado-from=openmp
// flags: -fopenmp
// env: OMP_NUM_THREADS=2
#include <stdio.h>

enum { N = 4096 };
static int level[N], next_of[2 * N];
static char active[N], seen[N];

int main(void) {
    for (int v = 0; v < N; v++) {
        next_of[2 * v] = N / 2 + v % 100;
        next_of[2 * v + 1] = N / 2 + v * 7 % 1000;
        active[v] = seen[v] = v < N / 2;
        level[v] = seen[v] ? 3 : -1;
    }
#pragma omp parallel for
    for (int v = 0; v < N; v++)
        if (active[v])
            for (int e = 2 * v; e < 2 * v + 2; e++)
                if (!seen[next_of[e]])
                    level[next_of[e]] = level[v] + 1;
    long sum = 0;
    for (int v = 0; v < N; v++)
        sum += level[v];
    printf("%ld\n", sum);
    return 0;
}
