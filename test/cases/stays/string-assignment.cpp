// Data stays on the device while the time loop assigns a std::string.
// expect: device
// max-bytes-to-device: 900000
// max-bytes-to-host: 900000
#include <cstdio>
#include <string>
#include <vector>

static void relax(std::vector<double> &field) {
    const int n = static_cast<int>(field.size());
#pragma tornado parallel
    for (int i = 0; i < n; ++i)
        field[i] = 0.5 * field[i] + i % 5;
}

int main() {
    std::vector<double> field(100000, 1.0);
    std::string limiter;
    for (int step = 0; step < 20; ++step) {
        relax(field);
        limiter = step % 2 ? "sound" : "velocity";
    }
    std::printf("field %.9e\n", field[778]);
    std::printf("limiter %s\n", limiter.c_str());
}
