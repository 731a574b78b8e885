// A volatile local, which no other thread can see, is no synchronisation.
#include <cstdio>
#include <vector>

static float rounded(double x) {
    volatile float narrow = static_cast<float>(x);
    return narrow;
}

int main() {
    const int n = 600;
    std::vector<double> in(4 * n + 32), out(n);
    for (int i = 0; i < 4 * n + 32; ++i)
        in[i] = i * 7 % 13;
#pragma tornado parallel
    for (int i = 0; i < n; ++i) {
        out[i] = rounded(in[i] / 3);
    }
    double sum = 0;
    for (int i = 0; i < n; ++i)
        sum += out[i] * (1 + i % 3);
    std::printf("sum %.9e\n", sum);
}
