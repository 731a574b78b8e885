// A kernel visits variants.
// flags: -std=c++17
#include <cstdio>
#include <variant>
#include <vector>

int main() {
    const int n = 600;
    std::vector<double> in(4 * n + 32), out(n);
    for (int i = 0; i < 4 * n + 32; ++i)
        in[i] = i * 7 % 13;
    std::vector<std::variant<int, double>> cells(n);
    for (int i = 0; i < n; ++i)
        if (i % 3) cells[i] = i;
        else cells[i] = 0.5 * i;
#pragma tornado parallel
    for (int i = 0; i < n; ++i) {
        out[i] = std::visit([](auto x) { return 2.0 * x; }, cells[i]);
    }
    double sum = 0;
    for (int i = 0; i < n; ++i)
        sum += out[i] * (1 + i % 3);
    std::printf("sum %.9e\n", sum);
}
