#include "Device/RowCopy.h"

#include <catch2/catch.hpp>

#include <set>

using namespace tornado::runtime;

TEST_CASE("rectangles cover their rows once, and stay within whole lines of the buffer") {
  std::size_t offset = GENERATE(0, 3, 9, 10, 47), bytes = GENERATE(1, 4, 10),
              count = GENERATE(1, 2, 5), pitch = 10;
  std::size_t end = offset + (count - 1) * pitch + bytes;
  std::multiset<std::size_t> expected, covered;
  for (std::size_t at = 0; at < count * bytes; ++at)
    expected.insert(offset + at / bytes * pitch + at % bytes);

  for (const Rectangle &part : rectanglesOf(offset, {bytes, count, pitch})) {
    std::size_t first = offset + part.row * pitch + part.column;
    for (std::size_t at = 0; at < part.rows.count * part.rows.bytes; ++at)
      covered.insert(first + at / part.rows.bytes * pitch + at % part.rows.bytes);
    if (part.rows.count > 1) {
      CHECK(first % pitch + part.rows.bytes <= pitch);
      CHECK((first / pitch + part.rows.count) * pitch <= end);
    }
  }
  CHECK(covered == expected);
}
