// Strict C++11: function objects, a variadic template, pairs, tuples and default member values.
// flags: -std=c++11 -pedantic -Wall -Wextra -Werror -Wno-unknown-pragmas
// min-device-runs: 2
#include <cstdio>
#include <functional>
#include <tuple>
#include <utility>
#include <vector>

struct Affine {
    int scale = 3, shift = -7;
    int operator()(int x, int y, int z) const { return scale * x + y * z + shift; }
};

constexpr int cube(int x) { return x * x * x; }

static std::pair<int, int> divide(int x, int by) { return std::make_pair(x / by, x % by); }

template <class F, class... Inputs>
auto zip_with(std::size_t n, F f, const Inputs &...inputs) -> std::vector<decltype(f(inputs[0]...))> {
    std::vector<decltype(f(inputs[0]...))> out(n);
#pragma tornado parallel
    for (std::size_t i = 0; i < n; ++i)
        out[i] = f(inputs[i]...);
    return out;
}

int main() {
    const int n = 803;
    std::vector<int> quotients(n), remainders(n);
    std::vector<std::tuple<char, double, int>> records(n);
#pragma tornado parallel
    for (int i = 0; i < n; ++i) {
        std::tie(quotients[i], remainders[i]) = divide(i * 11, cube(3));
        records[i] = std::make_tuple('a' + i % 26, i * 0.5, -i);
    }

    auto sums = zip_with(n, std::plus<int>(), quotients, remainders);
    auto mixed = zip_with(n, Affine(), sums, quotients, remainders);

    unsigned long hash = 0;
    for (int i = 0; i < n; ++i)
        hash = hash * 31 + mixed[i] + std::get<0>(records[i]) * std::get<2>(records[i]) +
               static_cast<long>(std::get<1>(records[i]) * 2);
    std::printf("%lu\n", hash);
}
