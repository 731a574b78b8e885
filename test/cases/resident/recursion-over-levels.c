// A recursive cycle over coarser and coarser levels keeps each of them on the device.
// min-device-runs: 60
// max-bytes-to-device: 86016
// max-bytes-to-host: 86016
//
// Only the finest level moves: 65536 bytes each way, times 1.25, plus 4096.
#include <stdio.h>
#include <stdlib.h>

enum { N = 16384 };

static void advance(unsigned *cells, int n, unsigned seed) {
#pragma tornado parallel
    for (int i = 0; i < n; i++)
        cells[i] = 3 * cells[i] + seed + i;
}

static void derive(unsigned *to, const unsigned *from, int n) {
#pragma tornado parallel
    for (int i = 0; i < n; i++)
        to[i] = from[i] / 2 + 1;
}

static void add(unsigned *to, const unsigned *from, int n) {
#pragma tornado parallel
    for (int i = 0; i < n; i++)
        to[i] += from[i];
}

static unsigned checksum(const unsigned *cells, int n) {
    unsigned hash = 0;
    for (int i = 0; i < n; i++)
        hash = hash * 31 + cells[i];
    return hash;
}

static void cycle(unsigned *fine, int n) {
    advance(fine, n, n);
    if (n <= 1024) {
        fine[0] = fine[n - 1];
        return;
    }
    unsigned *coarse = malloc(n / 2 * sizeof *coarse);
    derive(coarse, fine, n / 2);
    cycle(coarse, n / 2);
    add(fine + n / 2, coarse, n / 2);
    free(coarse);
}

int main(void) {
    unsigned *cells = calloc(N, sizeof *cells);
    for (int step = 0; step < 5; step++)
        cycle(cells, N);
    printf("%u\n", checksum(cells, N));
    free(cells);
    return 0;
}
