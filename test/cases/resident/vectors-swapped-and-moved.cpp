// Swapping and moving vectors hands their storage over, so nothing is copied.
// min-device-runs: 40
// max-bytes-to-device: 167936
// max-bytes-to-host: 167936
//
// Both vectors move once: 2 * 65536 bytes each way, times 1.25, plus 4096.
#include <cstdio>
#include <utility>
#include <vector>

constexpr int size = 16384;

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

int main() {
    std::vector<unsigned> now(size, 1), before(size);
    for (int i = 0; i < size; ++i)
        before[i] = i % 89;

    for (int step = 0; step < 40; ++step) {
        add(before.data(), now.data(), size);
        if (step % 3 == 0) {
            now.swap(before);
        } else if (step % 3 == 1) {
            std::swap(now, before);
        } else {
            std::vector<unsigned> held = std::move(now);
            now = std::move(before);
            before = std::move(held);
        }
    }
    std::printf("%u %u\n", checksum(now.data(), size), checksum(before.data(), size));
}
