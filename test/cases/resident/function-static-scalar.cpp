// Data stays on the device across a helper that keeps a number in a static local variable.
// expect: device
// max-bytes-to-device: 900000
// max-bytes-to-host: 900000
#include <cstdio>
#include <vector>

static void relax(std::vector<double> &field) {
    const int n = static_cast<int>(field.size());
#pragma tornado parallel
    for (int i = 0; i < n; ++i)
        field[i] = 0.5 * field[i] + i % 5;
}

static long ticks(long now) {
    static long first = 0;
    if (!first)
        first = now;
    return now - first;
}

int main() {
    std::vector<double> field(100000, 1.0);
    long elapsed = 0;
    for (int step = 0; step < 20; ++step) {
        relax(field);
        elapsed += ticks(step + 5);
    }
    std::printf("field %.9e\n", field[778]);
    std::printf("elapsed %ld\n", elapsed);
}
