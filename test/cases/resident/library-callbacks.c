// What `qsort` and `bsearch` call back reads current values, and may run marked loops itself.
// min-device-runs: 12
#include <stdio.h>
#include <stdlib.h>

enum { N = 4096, PICKED = 16 };

static unsigned keys[N], counters[N];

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

static int by_key(const void *a, const void *b) {
    unsigned left = keys[*(const int *)a], right = keys[*(const int *)b];
    return (left > right) - (left < right);
}

static int counting(const void *a, const void *b) {
    advance(counters, N, 1);
    return by_key(a, b);
}

int main(void) {
    int order[PICKED];
    for (int i = 0; i < PICKED; i++)
        order[i] = i * 200;
    for (int step = 0; step < 6; step++) {
        advance(keys, N, 2654435761u * keys[step]);
        qsort(order, PICKED, sizeof *order, by_key);
        advance(counters, N, order[0]);
        const int *found = bsearch(&order[5], order, PICKED, sizeof *order, counting);
        printf("%d %u %u\n", order[0], keys[*found], counters[9]);
    }
    printf("%u %u\n", checksum(keys, N), checksum(counters, N));
    return 0;
}
