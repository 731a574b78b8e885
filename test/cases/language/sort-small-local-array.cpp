// A median filter sorts nine local numbers with std::sort.
#include <algorithm>
#include <cstdio>
#include <vector>

int main() {
    const int n = 600;
    std::vector<double> in(4 * n + 32), out(n);
    for (int i = 0; i < 4 * n + 32; ++i)
        in[i] = i * 7 % 13;
#pragma tornado parallel
    for (int i = 0; i < n; ++i) {
        double window[9];
        for (int k = 0; k < 9; ++k)
            window[k] = in[i + k];
        std::sort(window, window + 9);
        out[i] = window[4];
    }
    double sum = 0;
    for (int i = 0; i < n; ++i)
        sum += out[i] * (1 + i % 3);
    std::printf("sum %.9e\n", sum);
}
