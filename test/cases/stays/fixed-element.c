// A kernel reads a fixed element such as from[0] on the device, and the host does not fetch it.
// expect: device
// tornado-flags: --tornado-from=openmp
// flags: -fopenmp
// env: OMP_NUM_THREADS=2
// max-bytes-to-host: 16
#include <stdio.h>
#include <stdlib.h>

enum { BLOCK = 16 };
int side = 128;

static void relax(float *to, const float *from, int n) {
    int across = n / BLOCK;
#pragma omp parallel for
    for (int block = 0; block < across * across; block++) {
        int top = block / across * BLOCK, left = block % across * BLOCK;
        for (int y = top; y < top + BLOCK; y++)
            for (int x = left; x < left + BLOCK; x++) {
                int edge = y == 0 || x == 0 || y == n - 1 || x == n - 1;
                to[y * n + x] = edge ? from[0] + 8 : (from[(y - 1) * n + x] + from[(y + 1) * n + x]) / 2;
            }
    }
}

int main(void) {
    float *now = calloc(side * side, sizeof *now), *next = calloc(side * side, sizeof *next);
    for (int step = 0; step < 20; step++) {
        relax(next, now, side);
        float *old = now;
        now = next, next = old;
    }
    printf("%.4f\n", now[3 * side + 5]);
    free(now);
    free(next);
    return 0;
}
