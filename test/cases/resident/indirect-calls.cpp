// Virtual functions, function pointers and `std::function` get and leave current values.
// min-device-runs: 20
#include <cstdio>
#include <functional>
#include <memory>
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

struct Stage {
    virtual ~Stage() = default;
    virtual void apply(unsigned *cells) = 0;
};

struct OnDevice : Stage {
    void apply(unsigned *cells) override { advance(cells, size, cells[1]); }
};

struct OnHost : Stage {
    void apply(unsigned *cells) override { cells[1] += cells[size - 1]; }
};

static void clear(unsigned *cells, int n, unsigned) { cells[n / 2] = 0; }

int main() {
    std::vector<unsigned> cells(size, 1);
    std::unique_ptr<Stage> stages[] = {std::make_unique<OnDevice>(), std::make_unique<OnHost>()};
    void (*const table[])(unsigned *, int, unsigned) = {advance, clear};
    std::function<void()> observe = [&] { std::printf("%u\n", cells[size / 2]); };

    for (int step = 0; step < 6; ++step) {
        advance(cells.data(), size, 1);
        stages[step % 2]->apply(cells.data());
        advance(cells.data(), size, 2);
        table[step % 2](cells.data(), size, 3);
        advance(cells.data(), size, 4);
        observe();
    }
    std::printf("%u\n", checksum(cells.data(), size));
}
