// `exit` from deep inside a time loop leaves current values for the handlers.
// min-device-runs: 20
// max-bytes-to-device: 86016
// max-bytes-to-host: 86016
//
// The array moves once: 65536 bytes each way, times 1.25, plus 4096.
#include <stdio.h>
#include <stdlib.h>

enum { N = 16384 };

static unsigned cells[N];

static void advance(unsigned *cells, int n, unsigned seed) {
#pragma tornado parallel
    for (int i = 0; i < n; i++)
        cells[i] = 3 * cells[i] + seed + i;
}

static unsigned checksum(const unsigned *cells, int n) {
    unsigned hash = 0;
    for (int i = 0; i < n; i++)
        hash = hash * 31 + cells[i];
    return hash;
}

static void report(void) { printf("%u\n", checksum(cells, N)); }

static void step(int number) {
    advance(cells, N, number);
    if (number == 19)
        exit(0);
}

int main(void) {
    atexit(report);
    for (int number = 0;; number++)
        step(number);
}
