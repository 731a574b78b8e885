// Arrays that do not fit together are written back as they are evicted, and the busiest one stays.
// env: TORNADO_SET=memory_limit=1MiB
// min-device-runs: 36
// max-bytes-to-device: 6230016
// max-bytes-to-host: 6230016
//
// The totals move once, and a field on each of its 18 turns: 19 * 262144 bytes each way, times
// 1.25, plus 4096.
#include <stdio.h>
#include <stdlib.h>

enum { N = 65536, FIELDS = 6 };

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
    unsigned *totals = calloc(N, sizeof *totals), *fields[FIELDS];
    for (int f = 0; f < FIELDS; f++)
        fields[f] = calloc(N, sizeof *totals);

    for (int step = 0; step < 3; step++)
        for (int f = 0; f < FIELDS; f++) {
            advance(fields[f], N, f + step);
            add(totals, fields[f], N);
            fields[(f + 3) % FIELDS][step] += fields[f][9];
        }

    printf("%u\n", checksum(totals, N));
    for (int f = 0; f < FIELDS; f++) {
        printf("%u\n", checksum(fields[f], N));
        free(fields[f]);
    }
    free(totals);
    return 0;
}
