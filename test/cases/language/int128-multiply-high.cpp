// A kernel takes the high half of a product through __int128.
#include <cstdint>
#include <cstdio>
#include <vector>

int main() {
    const int n = 600;
    std::vector<double> in(4 * n + 32), out(n);
    for (int i = 0; i < 4 * n + 32; ++i)
        in[i] = i * 7 % 13;
#pragma tornado parallel
    for (int i = 0; i < n; ++i) {
        const std::uint64_t key = i * 0x9E3779B97F4A7C15u;
        out[i] = static_cast<std::uint64_t>(static_cast<unsigned __int128>(key) * 1000003 >> 64);
    }
    double sum = 0;
    for (int i = 0; i < n; ++i)
        sum += out[i] * (1 + i % 3);
    std::printf("sum %.9e\n", sum);
}
