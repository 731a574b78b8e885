// The helpers of <bit>, at several widths and at zero.
// flags: -std=c++20
#include <array>
#include <bit>
#include <cstdint>
#include <cstdio>
#include <vector>

template <class T> static void check(const char *name) {
    std::vector<T> in(515);
    for (std::size_t i = 0; i < in.size(); ++i)
        in[i] = static_cast<T>(i * 0x9e3779b97f4a7c15u >> i % 64);
    in[1] = static_cast<T>(-1);

    std::vector<std::array<std::uint64_t, 6>> out(in.size());
#pragma tornado parallel
    for (std::size_t i = 0; i < in.size(); ++i) {
        T x = in[i];
        out[i][0] = std::popcount(x) + 100 * std::has_single_bit(x);
        out[i][1] = std::countl_zero(x) + 100 * std::countr_zero(x) + 10000 * std::countr_one(x);
        out[i][2] = std::rotl(x, static_cast<int>(i) - 200);
        out[i][3] = std::bit_floor(x) + std::bit_width(x);
        out[i][4] = std::bit_ceil(static_cast<T>(x / 2));
        out[i][5] = std::bit_cast<std::uint32_t>(static_cast<float>(x & 0xffff));
    }

    std::printf("%s:", name);
    for (int kind = 0; kind < 6; ++kind) {
        std::uint64_t hash = 0;
        for (auto &results : out)
            hash = hash * 31 + results[kind];
        std::printf(" %llu", static_cast<unsigned long long>(hash));
    }
    std::puts("");
}

int main() {
    check<std::uint8_t>("8 bits");
    check<std::uint32_t>("32 bits");
    check<std::uint64_t>("64 bits");
}
