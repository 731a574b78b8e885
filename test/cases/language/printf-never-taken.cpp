// A printf under a condition that never holds leaves the loop on the device.
#include <cstdio>
#include <vector>

int main() {
    const int n = 600;
    std::vector<double> in(4 * n + 32), out(n);
    for (int i = 0; i < 4 * n + 32; ++i)
        in[i] = i * 7 % 13;
#pragma tornado parallel
    for (int i = 0; i < n; ++i) {
        out[i] = in[i] * 2;
        if (out[i] < 0)
            std::printf("negative at %d\n", i);
    }
    double sum = 0;
    for (int i = 0; i < n; ++i)
        sum += out[i] * (1 + i % 3);
    std::printf("sum %.9e\n", sum);
}
