// C++17: optional results, structured bindings, if constexpr, fold expressions and string_view.
// flags: -std=c++17
// min-device-runs: 2
#include <cstdio>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

static std::optional<int> parse(std::string_view field) {
    int value = 0;
    for (char c : field) {
        if (c < '0' || c > '9')
            return std::nullopt;
        value = 10 * value + (c - '0');
    }
    return value;
}

template <bool Squared, class... T> static long total(T... x) {
    if constexpr (Squared)
        return (... + (long{x} * x));
    else
        return (... + x);
}

int main() {
    const int n = 500, width = 4;
    std::string text;
    for (int i = 0; i < n; ++i)
        text += i % 9 ? std::to_string(1000 + i * 17) : "n/a ";

    std::vector<std::optional<int>> parsed(n);
    std::string_view all = text;
#pragma tornado parallel
    for (int i = 0; i < n; ++i)
        parsed[i] = parse(all.substr(i * width, width));

    std::vector<std::pair<int, long>> pairs;
    for (const auto &value : parsed)
        pairs.emplace_back(value.value_or(-1), 0);
#pragma tornado parallel
    for (auto &[value, score] : pairs)
        score = total<true>(value, value % 10) - total<false>(value, 1, 2);

    unsigned long hash = 0;
    for (auto [value, score] : pairs)
        hash = hash * 31 + value + score;
    std::printf("%d %d %lu\n", pairs[9].first, pairs[10].first, hash);
}
