// A kernel counts in a std::atomic.
#include <atomic>
#include <cstdio>
#include <vector>

int main() {
    const int n = 600;
    std::vector<double> in(4 * n + 32), out(n);
    for (int i = 0; i < 4 * n + 32; ++i)
        in[i] = i * 7 % 13;
    std::atomic<int> large{0};
#pragma tornado parallel
    for (int i = 0; i < n; ++i) {
        out[i] = in[i];
        if (in[i] > 5)
            large.fetch_add(1, std::memory_order_relaxed);
    }
    double sum = 0;
    for (int i = 0; i < n; ++i)
        sum += out[i] * (1 + i % 3);
    std::printf("sum %.9e\n", sum);
    std::printf("large %d\n", large.load());
}
