// A local std::vector is scratch memory.
#include <cstdio>
#include <vector>

int main() {
    const int n = 600;
    std::vector<double> in(4 * n + 32), out(n);
    for (int i = 0; i < 4 * n + 32; ++i)
        in[i] = i * 7 % 13;
    const int width = 2 + static_cast<int>(in[1]);
#pragma tornado parallel
    for (int i = 0; i < n; ++i) {
        std::vector<double> scratch(width);
        for (int k = 0; k < width; ++k)
            scratch[k] = in[i + k] * k;
        out[i] = scratch[i % width];
    }
    double sum = 0;
    for (int i = 0; i < n; ++i)
        sum += out[i] * (1 + i % 3);
    std::printf("sum %.9e\n", sum);
}
