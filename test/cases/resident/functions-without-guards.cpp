// Functions that cannot be given guards still work on current values when guarded ones call them.
// min-device-runs: 8
#include <cstdio>

constexpr int size = 4096;

static unsigned cells[size];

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

static unsigned withTryBlock() try {
    unsigned before = cells[1];
    advance(cells, size, before);
    cells[2] = 0;
    return cells[3];
} catch (...) {
    return 0;
}

static unsigned withComputedGoto(bool clears) {
    void *next = clears ? &&clear : &&done;
    advance(cells, size, cells[4]);
    goto *next;
clear:
    cells[5] = 0;
done:
    return cells[6];
}

static unsigned withDefault(unsigned seed = (advance(cells, size, 1), cells[7])) {
    return seed + cells[8];
}

int main() {
    advance(cells, size, 2);
    std::printf("%u\n", withTryBlock());
    advance(cells, size, 3);
    std::printf("%u\n", withComputedGoto(cells[9] != 0));
    advance(cells, size, 4);
    std::printf("%u\n", withDefault());
    advance(cells, size, 5);
    advance(cells, size, 6);
    std::printf("%u\n", checksum(cells, size));
}
