// A vector's members and the standard algorithms work on current values.
// min-device-runs: 12
#include <algorithm>
#include <cstdio>
#include <numeric>
#include <vector>

using Cells = std::vector<unsigned>;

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

static Cells made(int n) {
    Cells cells(n, 1);
    advance(cells.data(), n, 2);
    return cells;
}

static Cells either(bool first) {
    Cells a = made(3000), b = made(2000);
    if (first)
        return a;
    return b;
}

static void step(Cells &cells) { advance(cells.data(), cells.size(), cells.front()); }

int main() {
    Cells cells = either(true);
    cells.push_back(cells[7]);
    step(cells);
    cells.erase(cells.begin() + 3);
    step(cells);
    cells.insert(cells.begin() + 1, 5);
    step(cells);
    cells.resize(1000);
    cells.resize(1500);
    step(cells);
    cells.shrink_to_fit();
    step(cells);
    std::reverse(cells.begin(), cells.end());
    std::fill_n(cells.begin() + 10, 20, 0u);
    step(cells);
    const Cells copy = cells;
    step(cells);
    std::sort(cells.begin(), cells.end());
    step(cells);
    std::printf("%u %u\n", checksum(cells.data(), cells.size()),
                std::accumulate(copy.begin(), copy.end(), 0u));
    cells = either(false);
    std::printf("%u\n", *std::max_element(cells.begin(), cells.end()));
}
