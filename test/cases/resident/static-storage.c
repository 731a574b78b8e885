// Global, static and thread-local arrays stay on the device, under whatever name they are used.
// min-device-runs: 60
// max-bytes-to-device: 249856
// max-bytes-to-host: 249856
//
// Each array moves once: 3 * 65536 bytes each way, times 1.25, plus 4096.
#include <stdio.h>

enum { N = 16384 };

struct {
    int steps;
    unsigned cells[N];
    unsigned last;
} world;
static unsigned *const middle = &world.cells[N / 2];
static _Thread_local unsigned own[N];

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

static unsigned accumulate(void) {
    static unsigned sums[N];
    add(sums, world.cells, N);
    return sums[N / 2];
}

int main(void) {
    for (world.steps = 0; world.steps < 20; world.steps++) {
        advance(world.cells, N, world.last);
        *middle += 1;
        world.last = accumulate();
        advance(own, N, world.last);
        own[world.steps] = 0;
    }
    printf("%u %u\n", checksum(world.cells, N), checksum(own, N));
    return 0;
}
