#include "Slices/Shares.h"

#include <catch2/catch.hpp>

using namespace tornado::runtime;

namespace {

using Counts = std::vector<std::uint64_t>;

/// Runs 1000 iterations on devices that do so many in a second. Returns whether the shares changed.
bool runOn(Shares &shares, const std::vector<double> &speeds) {
  std::vector<Shares::Sample> samples;
  for (std::uint64_t count : shares.divide(1000))
    samples.push_back({count, double(count) / speeds[samples.size()]});
  return shares.learn(samples);
}

} // namespace

TEST_CASE("Iterations are divided by speed, and none is lost", "[runtime]") {
  CHECK(Shares({3, 1}).divide(1000) == Counts{750, 250});
  CHECK(Shares({1, 1, 1}).divide(10) == Counts{4, 3, 3});
  CHECK(Shares({1, 1}).divide(1) == Counts{1, 0});
  CHECK(Shares({1, 100}).divide(8) == Counts{0, 8});
}

TEST_CASE("Shares follow the measured speeds, and then stay", "[runtime]") {
  Shares shares({1, 1});
  for (int run = 0; run < 20; ++run)
    runOn(shares, {9000, 1000});
  CHECK(shares.fractions()[1] == Approx(0.1).epsilon(0.15));
  CHECK_FALSE(runOn(shares, {9000, 1000}));
}

TEST_CASE("Small differences and short runs move no data", "[runtime]") {
  Shares shares({1, 1});
  for (int run = 0; run < 20; ++run) {
    CHECK_FALSE(runOn(shares, {1100, 1000}));
    CHECK_FALSE(runOn(shares, {1e9, 1e8}));
  }
  CHECK(shares.divide(1000) == Counts{500, 500});
}
