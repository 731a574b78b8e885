// What `resident` names stays on the device while unseen code runs, and all else comes back.
// min-device-runs: 40
// max-bytes-to-device: 92416
// max-bytes-to-host: 92416
//
// The cells move once, and the samples each step: 65536 + 20 * 256 bytes each way, times 1.25, plus
// 4096.
#include <stdio.h>
#include <stdlib.h>

enum { N = 16384, SAMPLES = 64 };

void log_step(int step, const unsigned *samples);

static void advance(unsigned *cells, int n, unsigned seed) {
#pragma tornado parallel
    for (int i = 0; i < n; i++)
        cells[i] = 3 * cells[i] + seed + i;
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

int main(void) {
    unsigned *cells = calloc(N, sizeof *cells), *samples = calloc(SAMPLES, sizeof *samples);
#pragma tornado schedule resident(cells[0:N])
    for (int step = 0; step < 20; step++) {
        advance(cells, N, step);
        add(samples, cells, SAMPLES);
        log_step(step, samples);
        cells[step] = samples[0];
    }
    printf("%u\n", checksum(cells, N));
    free(cells);
    free(samples);
    return 0;
}
