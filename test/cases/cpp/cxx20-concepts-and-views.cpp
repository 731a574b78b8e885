// C++20: constrained templates, a view as the range, <=>, designated initialisers and <numbers>.
// flags: -std=c++20
// min-device-runs: 3
#include <cmath>
#include <compare>
#include <concepts>
#include <cstdio>
#include <numbers>
#include <numeric>
#include <ranges>
#include <span>
#include <vector>

struct Version {
    int release, patch;
    auto operator<=>(const Version &) const = default;
};

consteval int percent(int x) { return x * 100; }

template <std::floating_point T> void tabulate(std::span<T> table, std::invocable<T> auto f) {
#pragma tornado parallel
    for (auto i : std::views::iota(std::size_t{0}, table.size()))
        table[i] = f(std::lerp(T(0), std::numbers::pi_v<T>, T(i) / table.size()));
}

int main() {
    std::vector<double> table(512);
    tabulate(std::span(table), []<class T>(T x) { return std::midpoint(std::sin(x), x); });
    std::printf("%.9f %.9f\n", table[100], std::accumulate(table.begin(), table.end(), 0.0));

    std::vector<Version> versions(1001);
#pragma tornado parallel
    for (int i = 0; i < std::ssize(versions); ++i)
        versions[i] = {.release = i % 7, .patch = i % percent(1)};

    const Version wanted{3, 45};
    int older = 0, same = 0;
#pragma tornado parallel
    for (const Version &version : versions) {
        if (auto order = version <=> wanted; order < 0) [[likely]]
            ++older;
        same += version == wanted;
    }
    std::printf("%d older, %d the same\n", older, same);
}
