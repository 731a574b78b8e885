// Compares what a plan proves of a loop over a flattened index with what its iterations touch.
#include "TestLaunch.h"

#include <catch2/catch.hpp>

#include <random>

using namespace tornado::runtime;

namespace {

constexpr const char *flattened = R"(
  void update(int count, int nx, int ny, int start, int toZ, int toY, int toX, int fromZ, int fromY,
              int fromX, int shift, float *cells) {
    #pragma tornado parallel
    for (int i = start; i < start + count; i++) {
      const int x = i % nx, y = i / nx % ny, z = i / (nx * ny);
      for (int k = 0; k < 2; k++)
        cells[1000 + z * toZ + y * toY + x * toX + k] =
            2 * cells[1000 + z * fromZ + y * fromY + x * fromX + shift + k];
    }
  })";

using Numbers = std::map<std::string, std::uint64_t>;

bool isProved(TestLaunch &launch, const Numbers &numbers) {
  for (const auto &[name, number] : numbers)
    launch.set(name, number);
  try {
    return !launch.planFor(fakeGpu()).hazards.arrays[0].isClaimed;
  } catch (const Fallback &) {
    return false;
  }
}

bool isIndependent(const Numbers &numbers) {
  auto of = [&](const std::string &name) { return int(numbers.at(name)); };
  auto place = [&](int i, const std::string &way) {
    return i / (of("nx") * of("ny")) * of(way + 'Z') + i / of("nx") % of("ny") * of(way + 'Y') +
           i % of("nx") * of(way + 'X');
  };
  const int first = of("start"), end = first + of("count");
  for (int one = first; one < end; ++one)
    for (int other = first; other < end; ++other)
      if (one != other && (std::abs(place(one, "to") - place(other, "to")) < 2 ||
                           std::abs(place(one, "to") - place(other, "from") - of("shift")) < 2))
        return false;
  return true;
}

const Numbers padded{{"count", 60}, {"nx", 4},    {"ny", 3},   {"start", 0},
                     {"toZ", 50},   {"toY", 10},  {"toX", 2},  {"fromZ", 50},
                     {"fromY", 10}, {"fromX", 2}, {"shift", 0}};

} // namespace

TEST_CASE("An update of a padded grid through a flattened index needs no claims", "[digits]") {
  TestLaunch launch(flattened, padded);
  CHECK(isProved(launch, {}));
  CHECK(isProved(launch, {{"shift", 400}}));
  CHECK_FALSE(isProved(launch, {{"shift", 10}}));
  CHECK_FALSE(isProved(launch, {{"shift", 0}, {"nx", 6}}));
}

TEST_CASE("Digits never separate iterations that meet", "[digits]") {
  TestLaunch launch(flattened, padded);
  std::mt19937 random(1); // NOLINT(cert-msc32-c, cert-msc51-cpp): a failure has to repeat.
  auto between = [&](int low, int high) {
    return std::uint64_t(std::uniform_int_distribution<std::int64_t>(low, high)(random));
  };
  unsigned proofs = 0;
  for (int trial = 0; trial < 4000; ++trial) {
    Numbers numbers{{"count", between(2, 30)},
                    {"nx", between(1, 4)},
                    {"ny", between(1, 3)},
                    {"start", random() % 4 ? 0 : between(-6, 12)},
                    {"shift", random() % 2 ? 0 : between(-12, 12)}};
    for (auto [axis, most] : {std::pair{'X', 4}, {'Y', 16}, {'Z', 30}}) {
      const std::uint64_t stride = numbers[std::string("to") + axis] = between(-most, most);
      numbers[std::string("from") + axis] = random() % 8 ? stride : between(-most, most);
    }
    if (isProved(launch, numbers)) {
      ++proofs;
      INFO("trial " << trial);
      REQUIRE(isIndependent(numbers));
    }
  }
  CHECK(proofs > 100);
}
