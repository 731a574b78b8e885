// uniform_int_distribution gives the host's sequence.
#include <cstdio>
#include <random>
#include <vector>

int main() {
    const int n = 600;
    std::vector<double> in(4 * n + 32), out(n);
    for (int i = 0; i < 4 * n + 32; ++i)
        in[i] = i * 7 % 13;
#pragma tornado parallel
    for (int i = 0; i < n; ++i) {
        std::minstd_rand engine(i * 7919 + 1);
        std::uniform_int_distribution<int> die(1, 6);
        out[i] = die(engine);
    }
    double sum = 0;
    for (int i = 0; i < n; ++i)
        sum += out[i] * (1 + i % 3);
    std::printf("sum %.9e\n", sum);
}
