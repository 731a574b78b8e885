// The uniform and the normal distribution give the host's sequences.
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
        std::minstd_rand engine(i + 1);
        std::uniform_real_distribution<double> uniform(0, 1);
        std::normal_distribution<double> normal(3, 1);
        out[i] = uniform(engine);
        out[i] += normal(engine);
    }
    double sum = 0;
    for (int i = 0; i < n; ++i)
        sum += out[i] * (1 + i % 3);
    std::printf("sum %.9e\n", sum);
}
