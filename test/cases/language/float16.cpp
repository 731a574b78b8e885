// A kernel reads an array of _Float16.
#include <cstdio>
#include <vector>

int main() {
    const int n = 600;
    std::vector<double> in(4 * n + 32), out(n);
    for (int i = 0; i < 4 * n + 32; ++i)
        in[i] = i * 7 % 13;
    std::vector<_Float16> weights(n);
    for (int i = 0; i < n; ++i)
        weights[i] = static_cast<_Float16>(0.25f * i);
#pragma tornado parallel
    for (int i = 0; i < n; ++i) {
        const float weight = weights[i];
        out[i] = weight * in[i];
    }
    double sum = 0;
    for (int i = 0; i < n; ++i)
        sum += out[i] * (1 + i % 3);
    std::printf("sum %.9e\n", sum);
}
