// A std::mt19937 that each iteration seeds gives the host's sequence.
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
        std::mt19937 engine(i);
        out[i] = engine() % 1000;
    }
    double sum = 0;
    for (int i = 0; i < n; ++i)
        sum += out[i] * (1 + i % 3);
    std::printf("sum %.9e\n", sum);
}
