// A pattern must hold exactly the bytes that were written: the others may be another thread's.
#include "Launch/WriteBack.h"
#include "RandomShape.h"

#include <catch2/catch.hpp>
#include <set>

using namespace tornado::runtime;

namespace {

constexpr unsigned seeds = 2000;
using Bytes = std::set<std::uintptr_t>;

Bytes bytesOf(const Shape &shape, std::uintptr_t base, unsigned size) {
  Bytes bytes;
  for (Counters counters : iterationsIn(shape.box))
    for (unsigned byte = 0; byte < size; ++byte)
      bytes.insert(base + stridedPart(shape.offset, counters) + shape.offset.rest.low + byte);
  return bytes;
}

Bytes bytesOf(const Pattern &pattern) {
  Bytes bytes;
  for (std::size_t byte = 0; byte < pattern.run; ++byte)
    bytes.insert(pattern.begin + byte);
  for (Pattern::Repeat repeat : pattern.repeats)
    for (std::uintptr_t byte : Bytes(bytes))
      for (std::size_t copy = 1; copy < repeat.count; ++copy)
        bytes.insert(byte + copy * repeat.stride);
  return bytes;
}

Bytes bytesOf(const std::vector<Pattern> &patterns) {
  Bytes bytes;
  for (const Pattern &pattern : patterns)
    bytes.merge(bytesOf(pattern));
  return bytes;
}

bool always(const Pattern &, const Pattern &) { return true; }
bool never(const Pattern &, const Pattern &) { return false; }

} // namespace

TEST_CASE("A pattern has exactly the bytes of its access", "[footprint]") {
  for (unsigned seed = 0; seed < seeds; ++seed) {
    CAPTURE(seed);
    Random random(seed);
    Shape shape = certainShape(random);
    unsigned size = randomSize(random);
    Pattern pattern = patternOf(shape, someAddress, size);
    Bytes written = bytesOf(shape, someAddress, size);
    REQUIRE(bytesOf(pattern) == written);
    REQUIRE(pattern.extent().begin == *written.begin());
    REQUIRE(pattern.extent().end == *written.rbegin() + 1);
  }
}

TEST_CASE("Merging patterns keeps their bytes", "[footprint]") {
  for (unsigned seed = 0; seed < seeds; ++seed) {
    CAPTURE(seed);
    Random random(seed);
    Shape shape = certainShape(random);
    std::vector<Pattern> patterns;
    for (int field = 0; field < 4; ++field) {
      if (random.oneIn(4))
        shape = certainShape(random);
      unsigned size = randomSize(random);
      patterns.push_back(patternOf(shape, someAddress + random.between(0, 12), size));
    }
    REQUIRE(bytesOf(merged(patterns, always)) == bytesOf(patterns));
    REQUIRE(merged(patterns, never).size() == patterns.size());
  }
}

TEST_CASE("The fields of whole structures merge into one run", "[footprint]") {
  std::vector<Pattern> joined =
      merged({{someAddress + 4, 4, {{8, 100}}}, {someAddress, 4, {{8, 100}}}}, always);
  REQUIRE(joined.size() == 1);
  CHECK(joined[0].begin == someAddress);
  CHECK(joined[0].run == 800);
  CHECK(joined[0].repeats.empty());
}
