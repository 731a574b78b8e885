// The rows of a vector of vectors stay on the device while the host touches single elements.
// min-device-runs: 20
// max-bytes-to-device: 86016
// max-bytes-to-host: 86016
//
// Each row moves once: 65536 bytes each way, times 1.25, plus 4096.
#include <cstdio>
#include <vector>

constexpr int height = 16, width = 1024;

static unsigned checksum(const unsigned *cells, int n) {
    unsigned hash = 0;
    for (int i = 0; i < n; i++)
        hash = hash * 31 + cells[i];
    return hash;
}

int main() {
    std::vector<std::vector<unsigned>> grid(height, std::vector<unsigned>(width, 1));
    for (int step = 0; step < 20; ++step) {
#pragma tornado parallel
        for (int y = 0; y < height; ++y)
            for (int x = 0; x < width; ++x)
                grid[y][x] = 3 * grid[y][x] + x + y;
        grid[step % height][step] = grid[0][width - 1];
    }
    for (const auto &row : grid)
        std::printf("%u\n", checksum(row.data(), width));
}
