// A threadprivate array that each iteration writes before reading is plain scratch.
// tornado-flags: --tornado-from=openmp
// flags: -fopenmp
// env: OMP_NUM_THREADS=2
#include <stdio.h>

enum { N = 2000, WIDTH = 32 };
static double line[WIDTH], result[N];
#pragma omp threadprivate(line)

int main(void) {
#pragma omp parallel for
    for (int i = 0; i < N; i++) {
        for (int k = 0; k < WIDTH; k++)
            line[k] = (i + k * k) % 17;
        double sum = 0;
        for (int k = 1; k < WIDTH; k++)
            sum += line[k] * line[k - 1];
        result[i] = sum;
    }
    printf("%.1f %.1f\n", result[7], result[N - 1]);
    return 0;
}
