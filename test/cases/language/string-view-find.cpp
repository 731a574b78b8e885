// A kernel searches a string_view.
// flags: -std=c++17
#include <cstdio>
#include <string>
#include <string_view>
#include <vector>

int main() {
    const int n = 600;
    std::vector<double> in(4 * n + 32), out(n);
    for (int i = 0; i < 4 * n + 32; ++i)
        in[i] = i * 7 % 13;
    std::string text;
    for (int i = 0; i < n; ++i)
        text += i % 3 ? "ab,cdefg" : "abcde,fg";
    const std::string_view view = text;
#pragma tornado parallel
    for (int i = 0; i < n; ++i) {
        out[i] = view.substr(8 * i, 8).find(',');
    }
    double sum = 0;
    for (int i = 0; i < n; ++i)
        sum += out[i] * (1 + i % 3);
    std::printf("sum %.9e\n", sum);
}
