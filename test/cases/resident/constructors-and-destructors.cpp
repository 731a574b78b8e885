// Constructors, initialisers and destructors see current values, and may run marked loops.
// min-device-runs: 11
#include <cstdio>
#include <vector>

constexpr int size = 4096;

static void advance(unsigned *cells, int n, unsigned seed) {
#pragma tornado parallel
    for (int i = 0; i < n; i++)
        cells[i] = 3 * cells[i] + seed + i;
}

static std::vector<unsigned> made() {
    std::vector<unsigned> cells(size, 1);
    advance(cells.data(), size, 2);
    return cells;
}

struct Field {
    std::vector<unsigned> cells = made();
    unsigned first = cells[3];

    Field() {
        advance(cells.data(), size, first);
        cells[4] = 0;
    }
    ~Field() {
        advance(cells.data(), size, 9);
        std::printf("field %u %u\n", cells[4], cells[5]);
    }
};

struct Report {
    const unsigned *cell;
    ~Report() { std::printf("report %u\n", *cell); }
};

static Field global;

int main() {
    Field local;
    {
        Report one{&local.cells[7]}, other{&global.cells[8]};
        advance(local.cells.data(), size, 1);
        advance(global.cells.data(), size, 1);
    }
    Report several[] = {{&local.cells[1]}, {&local.cells[2]}};
    for (Report inHead{&local.cells[9]}; local.first; local.first = 0)
        advance(local.cells.data(), size, 3);
    advance(local.cells.data(), size, 4);
    advance(global.cells.data(), size, 5);
}
