// Marked loops that stay on the host, refused or switched off, work on current values.
// expect: mixed
// fallback: if-clause, input-output, overlap
// min-device-runs: 28
// min-host-runs: 4
#include <stdio.h>

enum { N = 4096 };

static unsigned cells[N];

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
    for (int step = 0; step < 8; step++) {
        advance(cells, N, step);
#pragma tornado parallel if(step % 2)
        for (int i = 0; i < N; i++)
            cells[i] ^= i;
        advance(cells, N, step);
#pragma tornado parallel
        for (int i = 0; i < 2; i++)
            printf("%u\n", cells[i]++);
        advance(cells, N, step);
        add(cells + 1, cells, N - 1);
    }
    printf("%u\n", checksum(cells, N));
    return 0;
}
