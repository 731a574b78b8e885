// Host loops that wrap a grid's edges around between steps move the edges alone.
// min-device-runs: 20
// max-bytes-to-device: 434176
// max-bytes-to-host: 434176
//
// One grid moves once, and four edges each step: 262144 + 20 * 4096 bytes each way, times 1.25,
// plus 4096.
#include <stdio.h>
#include <stdlib.h>

enum { SIDE = 256, STEPS = 20 };

static unsigned checksum(const unsigned *cells, int n) {
    unsigned hash = 0;
    for (int i = 0; i < n; i++)
        hash = hash * 31 + cells[i];
    return hash;
}

static void wrap_edges(unsigned *grid) {
    for (int x = 1; x < SIDE - 1; x++) {
        grid[x] = grid[(SIDE - 2) * SIDE + x];
        grid[(SIDE - 1) * SIDE + x] = grid[SIDE + x];
    }
    for (int y = 0; y < SIDE; y++) {
        grid[y * SIDE] = grid[y * SIDE + SIDE - 2];
        grid[y * SIDE + SIDE - 1] = grid[y * SIDE + 1];
    }
}

int main(void) {
    unsigned *now = malloc(SIDE * SIDE * sizeof *now), *next = malloc(SIDE * SIDE * sizeof *next);
    for (int i = 0; i < SIDE * SIDE; i++)
        now[i] = i * 37 % 1009;

    for (int step = 0; step < STEPS; step++) {
#pragma tornado parallel
        for (int y = 1; y < SIDE - 1; y++)
            for (int x = 1; x < SIDE - 1; x++)
                next[y * SIDE + x] = now[(y - 1) * SIDE + x] + now[(y + 1) * SIDE + x] +
                                     now[y * SIDE + x - 1] + 2 * now[y * SIDE + x + 1];
        wrap_edges(next);
        unsigned *swapped = now;
        now = next;
        next = swapped;
    }

    printf("%u\n", checksum(now, SIDE * SIDE));
    free(now);
    free(next);
    return 0;
}
