// What `delete[]`, a `unique_ptr` or a vector frees is not copied back first.
// min-device-runs: 60
// max-bytes-to-device: 905216
// max-bytes-to-host: 86016
//
// The cells move once, and each new vector's zeros may go up: 65536 + 10 * 65536 bytes go up and
// 65536 come back, times 1.25, plus 4096.
#include <cstdio>
#include <memory>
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

int main() {
    auto cells = std::make_unique<unsigned[]>(size);
    for (int i = 0; i < size; ++i)
        cells[i] = i % 211;

    for (int step = 0; step < 10; ++step) {
        unsigned *bare = new unsigned[size];
        derive(bare, cells.get(), size);
        add(cells.get(), bare, size);
        delete[] bare;

        std::unique_ptr<unsigned[]> owned(new unsigned[size]);
        derive(owned.get(), cells.get(), size);
        add(cells.get(), owned.get(), size);
        if (step % 2)
            owned.reset();

        std::vector<unsigned> vector(size);
        add(vector.data(), cells.get(), size);
        add(cells.get(), vector.data(), size);
    }
    std::printf("%u\n", checksum(cells.get(), size));
}
