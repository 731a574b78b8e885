// A median filter, by the standard library's selection on a local array.
#include <algorithm>
#include <array>
#include <cstdio>
#include <vector>

int main() {
    std::vector<int> in(500), out(500);
    for (int i = 0; i < 500; ++i)
        in[i] = i * i % 97;
#pragma tornado parallel
    for (int i = 2; i < 498; ++i) {
        std::array<int, 5> window;
        std::copy_n(in.begin() + i - 2, 5, window.begin());
        std::nth_element(window.begin(), window.begin() + 2, window.end());
        out[i] = window[2];
    }
    long sum = 0;
    for (int i = 0; i < 500; ++i)
        sum += out[i] * (i + 1);
    std::printf("%ld\n", sum);
}
