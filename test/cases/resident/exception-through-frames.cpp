// An exception that unwinds several frames drops their temporaries and loses no results.
// min-device-runs: 60
// max-bytes-to-device: 266240
// max-bytes-to-host: 266240
//
// Only the cells move, once for each of the four handlers, whose ends destroy an exception of any
// type: 4 * 65536 + 4096.
#include <cstdio>
#include <memory>
#include <stdexcept>
#include <vector>

constexpr int size = 16384;

static void derive(unsigned *to, const unsigned *from, int n) {
#pragma tornado parallel
    for (int i = 0; i < n; i++)
        to[i] = from[i] / 2 + 1;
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

static void inner(unsigned *cells, int step) {
    unsigned scratch[size];
    derive(scratch, cells, size);
    add(cells, scratch, size);
    if (step % 4 == 3)
        throw std::runtime_error("diverged");
    cells[step] = 0;
}

static void outer(unsigned *cells, int step) {
    std::unique_ptr<unsigned[]> scratch(new unsigned[size]);
    derive(scratch.get(), cells, size);
    inner(cells, step);
    add(cells, scratch.get(), size);
}

int main() {
    std::vector<unsigned> cells(size, 5);
    for (int step = 0; step < 16; ++step) {
        try {
            outer(cells.data(), step);
        } catch (const std::runtime_error &) {
            std::printf("step %d failed at %u\n", step, cells[step]);
            cells[100] = step;
        }
    }
    std::printf("%u\n", checksum(cells.data(), size));
}
