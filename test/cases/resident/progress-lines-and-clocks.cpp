// Printing progress and reading clocks between steps moves only what is printed.
// min-device-runs: 20
// max-bytes-to-device: 86016
// max-bytes-to-host: 86016
//
// The array moves once, apart from single elements: 65536 bytes each way, times 1.25, plus 4096.
#include <chrono>
#include <cstdio>
#include <ctime>
#include <iomanip>
#include <iostream>
#include <string>
#include <vector>

constexpr int size = 16384;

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

int main() {
    const std::string title = "a title that is too long to be kept inside the string";
    std::vector<unsigned> cells(size, 1);
    std::chrono::duration<double> elapsed{};
    std::clock_t ticks = 0;
    for (int step = 0; step < 20; ++step) {
        const auto start = std::chrono::steady_clock::now();
        advance(cells.data(), size, step);
        elapsed += std::chrono::steady_clock::now() - start;
        ticks = std::clock();
        std::cout << title << ' ' << std::setw(3) << step << ": " << cells[step] << ' '
                  << std::fixed << std::setprecision(2) << cells.back() / 7.0 << std::endl;
        char label[32];
        std::snprintf(label, sizeof label, "step-%02d", step);
        std::printf("%s %s %u\n", label, title.c_str(), cells[100]);
        std::fflush(stdout);
    }
    std::cout << checksum(cells.data(), size) << ' '
              << (elapsed.count() >= 0 && ticks >= 0) << '\n';
}
