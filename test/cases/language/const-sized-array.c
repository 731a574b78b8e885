// In C, a local array whose size is a const int is scratch memory like any other.
// tornado-flags: --tornado-from=openmp
// flags: -fopenmp
// env: OMP_NUM_THREADS=2
#include <stdio.h>

enum { N = 4096 };
static float in[N], out[N];

static void smooth(float *to, const float *from, int n) {
    const int WIDTH = 4;
#pragma omp parallel for
    for (int base = 0; base < n; base += WIDTH) {
        float held[WIDTH];
        for (int k = 0; k < WIDTH; k++)
            held[k] = from[base + k] * 2;
        for (int k = 0; k < WIDTH; k++)
            to[base + k] = held[k] + held[WIDTH - 1 - k];
    }
}

int main(void) {
    for (int i = 0; i < N; i++)
        in[i] = i % 13;
    smooth(out, in, N);
    printf("%.1f %.1f\n", out[5], out[N - 1]);
    return 0;
}
