// A kernel calls the lambda that a std::function holds.
#include <cstdio>
#include <functional>
#include <vector>

int main() {
    const int n = 600;
    std::vector<double> in(4 * n + 32), out(n);
    for (int i = 0; i < 4 * n + 32; ++i)
        in[i] = i * 7 % 13;
    const double scale = in[1];
    std::function<double(double)> source = [scale](double x) { return scale * x + 1; };
#pragma tornado parallel
    for (int i = 0; i < n; ++i) {
        out[i] = source(in[i]);
    }
    double sum = 0;
    for (int i = 0; i < n; ++i)
        sum += out[i] * (1 + i % 3);
    std::printf("sum %.9e\n", sum);
}
