// The functions of std::complex run on a device.
#include <complex>
#include <cstdio>
#include <vector>

int main() {
    const int n = 600;
    std::vector<double> in(4 * n + 32), out(n);
    for (int i = 0; i < 4 * n + 32; ++i)
        in[i] = i * 7 % 13;
#pragma tornado parallel
    for (int i = 0; i < n; ++i) {
        const std::complex<double> phase = std::exp(std::complex<double>(0, in[i]));
        out[i] = std::real(phase * std::sqrt(std::complex<double>(in[i], 1)));
    }
    double sum = 0;
    for (int i = 0; i < n; ++i)
        sum += out[i] * (1 + i % 3);
    std::printf("sum %.9e\n", sum);
}
