// Each iteration applies <algorithm> and <numeric> to its own row, or searches a shared table.
// min-device-runs: 2
#include <algorithm>
#include <cstdio>
#include <numeric>
#include <vector>

int main() {
    const int rows = 211, width = 13;
    std::vector<int> cells(rows * width), edges{5, 20, 21, 50, 77, 90};
    for (int i = 0; i < rows * width; ++i)
        cells[i] = i * i % 97;

    std::vector<long> facts(rows);
#pragma tornado parallel
    for (int r = 0; r < rows; ++r) {
        auto begin = cells.cbegin() + r * width, end = begin + width;
        long sum = std::accumulate(begin, end, 0L);
        long top = std::max_element(begin, end) - begin;
        long odd = std::count_if(begin, end, [](int x) { return x % 2; });
        long band = std::upper_bound(edges.begin(), edges.end(), *begin) - edges.begin();
        long small = std::find_if(begin, end, [](int x) { return x < 4; }) - begin;
        facts[r] = (((sum * 16 + top) * 16 + odd) * 16 + band) * 16 + small + std::gcd(r, 360);
    }

    std::vector<int> mirrored(rows * width);
#pragma tornado parallel
    for (int r = 0; r < rows; ++r) {
        int row[width];
        std::copy(&cells[r * width], &cells[r * width] + width, row);
        std::reverse(row, row + width);
        std::fill_n(row, r % 4, -1);
        std::partial_sum(row, row + width, row);
        std::transform(row, row + width, &mirrored[r * width], [r](int x) { return x - r; });
    }

    auto hash = [](unsigned long so_far, long x) { return so_far * 31 + x; };
    std::printf("%lu %lu\n", std::accumulate(facts.begin(), facts.end(), 0UL, hash),
                std::accumulate(mirrored.begin(), mirrored.end(), 0UL, hash));
}
