// A function that calls itself under a limit of depth runs on a device.
#include <cstdio>
#include <vector>

static double shade(double energy, int depth) {
    if (depth >= 5 || energy < 1)
        return energy;
    return 1 + 0.5 * shade(energy - 2, depth + 1);
}

int main() {
    const int n = 600;
    std::vector<double> in(4 * n + 32), out(n);
    for (int i = 0; i < 4 * n + 32; ++i)
        in[i] = i * 7 % 13;
#pragma tornado parallel
    for (int i = 0; i < n; ++i) {
        out[i] = shade(in[i], 0);
    }
    double sum = 0;
    for (int i = 0; i < n; ++i)
        sum += out[i] * (1 + i % 3);
    std::printf("sum %.9e\n", sum);
}
