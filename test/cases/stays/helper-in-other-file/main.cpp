// Under --tornado-whole-program, data stays on the device across a helper of another file.
// expect: device
// tornado-flags: --tornado-whole-program
// max-bytes-to-device: 900000
// max-bytes-to-host: 900000
#include <cstdio>
#include <vector>

bool is_output_step(int step);

static void relax(std::vector<double> &field) {
    const int n = static_cast<int>(field.size());
#pragma tornado parallel
    for (int i = 0; i < n; ++i)
        field[i] = 0.5 * field[i] + i % 5;
}

int main() {
    std::vector<double> field(100000, 1.0);
    int outputs = 0;
    for (int step = 0; step < 20; ++step) {
        relax(field);
        outputs += is_output_step(step);
    }
    std::printf("field %.9e outputs %d\n", field[778], outputs);
}
