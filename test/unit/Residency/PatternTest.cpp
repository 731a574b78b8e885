// A pattern must hold exactly the bytes that were written: the others may be another thread's.
#include "Residency/Pattern.h"
#include "../Footprint/RandomShape.h"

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

Bytes bytesOf(const IntervalSet &set) {
  Bytes bytes;
  for (ByteRange range : set)
    bytes.merge(bytesOf(Pattern{range.begin, sizeOf(range), {}}));
  return bytes;
}

IntervalSet randomSet(Random &random) {
  int scale = random.oneIn(4) ? 20 : 1;
  std::vector<ByteRange> ranges(random.between(0, 5 * scale));
  Bytes listed;
  for (ByteRange &range : ranges) {
    range.begin = random.between(0, 40 * scale);
    range.end = range.begin + random.between(0, 9);
    listed.merge(bytesOf(Pattern{range.begin, sizeOf(range), {}}));
  }
  IntervalSet set(ranges);
  REQUIRE(bytesOf(set) == listed);
  REQUIRE(set.bytes() == listed.size());
  return set;
}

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
    if (std::optional<IntervalSet> intervals = pattern.intervals())
      REQUIRE(bytesOf(*intervals) == written);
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
    REQUIRE(bytesOf(merged(patterns)) == bytesOf(patterns));
  }
}

TEST_CASE("The fields of whole structures merge into one run", "[footprint]") {
  std::vector<Pattern> joined =
      merged({{someAddress + 4, 4, {{8, 100}}}, {someAddress, 4, {{8, 100}}}});
  REQUIRE(joined.size() == 1);
  CHECK(joined[0].begin == someAddress);
  CHECK(joined[0].run == 800);
  CHECK(joined[0].repeats.empty());
}

TEST_CASE("Sets of intervals agree with sets of bytes", "[residency]") {
  for (unsigned seed = 0; seed < seeds; ++seed) {
    CAPTURE(seed);
    Random random(seed);
    IntervalSet a = randomSet(random), b = randomSet(random);
    Bytes left = bytesOf(a), right = bytesOf(b), common, rest, both = left;
    for (std::uintptr_t byte : left)
      (right.contains(byte) ? common : rest).insert(byte);
    both.insert(right.begin(), right.end());
    REQUIRE(bytesOf(a & b) == common);
    REQUIRE(bytesOf(a - b) == rest);
    REQUIRE(bytesOf(a | b) == both);
    REQUIRE((a | b).bytes() == both.size());
    REQUIRE(a.coversAll(b) == (both == left));
    REQUIRE(a.meetsAny(b) == !common.empty());
    REQUIRE(IntervalSet(a).add(b) == (both != left));
    REQUIRE(IntervalSet(a).remove(b) == !common.empty());
  }
}
