// A later call's locals, at the addresses of an earlier call's, get none of their values.
// min-device-runs: 30
#include <stdio.h>
#include <string.h>

enum { N = 2048 };

struct block {
    unsigned cells[N];
};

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

static unsigned leaves_results_behind(unsigned seed) {
    unsigned cells[N] = {seed};
    advance(cells, N, seed);
    return cells[0];
}

static unsigned only_on_host(int byte) {
    unsigned cells[2 * N];
    memset(cells, byte, sizeof cells);
    return checksum(cells, 2 * N);
}

static struct block by_value(struct block copy) {
    advance(copy.cells, N, 5);
    return copy;
}

int main(void) {
    struct block kept = {{1, 2, 3}};
    for (int step = 0; step < 6; step++) {
        unsigned first = leaves_results_behind(step);
        unsigned second = only_on_host(step);
        by_value(kept);
        kept = by_value(kept);
        unsigned scalar = step;
        advance(&scalar, 1, 7);
        {
            unsigned inner[N] = {0};
            advance(inner, N, step);
            if (step % 2)
                continue;
        }
        unsigned sibling[N] = {9};
        printf("%u %u %u %u\n", first, second, scalar, checksum(sibling, N));
    }
    printf("%u\n", checksum(kept.cells, N));
    return 0;
}
