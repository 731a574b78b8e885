// A kernel looks keys up in an unordered_map.
#include <cstdio>
#include <unordered_map>
#include <vector>

int main() {
    const int n = 600;
    std::vector<double> in(4 * n + 32), out(n);
    for (int i = 0; i < 4 * n + 32; ++i)
        in[i] = i * 7 % 13;
    std::unordered_map<int, double> density;
    for (int material = 0; material < 13; ++material)
        density[material] = material * material;
#pragma tornado parallel
    for (int i = 0; i < n; ++i) {
        out[i] = density.at(static_cast<int>(in[i]));
    }
    double sum = 0;
    for (int i = 0; i < n; ++i)
        sum += out[i] * (1 + i % 3);
    std::printf("sum %.9e\n", sum);
}
