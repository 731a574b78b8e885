#include "Footprint/Extremes.h"

#include <catch2/catch.hpp>

using namespace tornado::runtime;

TEST_CASE("A table that threads share gives the extremes of all its entries", "[footprint]") {
  constexpr std::size_t fields = 3, entries = 3'000'001;
  std::vector<std::int32_t> table(entries * fields, 1000);
  for (std::size_t entry = 0; entry < entries; ++entry)
    table[entry * fields] = 5;
  auto begin = std::uintptr_t(table.data());
  ByteRange bytes{begin, std::uintptr_t(&table[(entries - 1) * fields] + 1)};
  std::size_t entry = GENERATE_COPY(std::size_t(0), entries / 2 - 1, entries / 2, entries - 1);
  std::int32_t outlier = GENERATE(-7, 9);
  table[entry * fields] = outlier;
  Range found = extremes(bytes, fields * sizeof(std::int32_t), 32);
  CHECK(std::int64_t(found.low) == std::min(outlier, 5));
  CHECK(std::int64_t(found.high) == std::max(outlier, 5));
}
