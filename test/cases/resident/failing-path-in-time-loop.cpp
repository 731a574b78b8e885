// A loop that throws in mid run leaves the results of the earlier steps, and of its own iterations.
// expect: mixed
// fallback: failing-path
// min-device-runs: 18
#include <cassert>
#include <cstdio>
#include <stdexcept>
#include <vector>

constexpr int size = 4096;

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

static void checked(unsigned *cells, const unsigned *limits) {
#pragma tornado parallel
    for (int i = 0; i < size; ++i) {
        assert(limits[i] != 2);
        if (limits[i] == 1)
            throw std::range_error("over the limit");
        cells[i] += 7;
    }
}

int main() {
    std::vector<unsigned> cells(size, 1), limits(size);
    for (int step = 0; step < 10; ++step) {
        advance(cells.data(), size, step);
        limits[1000] = step % 5 == 3;
        try {
            checked(cells.data(), limits.data());
        } catch (const std::range_error &error) {
            std::printf("%s: %u %u\n", error.what(), cells[999], cells[1001]);
        }
    }
    std::printf("%u\n", checksum(cells.data(), size));
}
