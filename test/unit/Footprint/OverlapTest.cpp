// Compares the verdicts on two accesses with a search of all pairs of iterations.
#include "Footprint/Overlap.h"
#include "RandomShape.h"

#include <catch2/catch.hpp>

using namespace tornado::runtime;

namespace {

constexpr unsigned overlapSeeds = 20000;

Shape randomShape(Random &random) {
  Shape shape = certainShape(random);
  if (random.oneIn(4)) {
    shape.isCertain = false;
    shape.offset.step = random.between(1, 9);
    shape.offset.rest.high += shape.offset.step * random.between(1, 2);
    setRange(shape);
  }
  return shape;
}

bool touch(const Reach &a, Counters inA, const Reach &b, Counters inB) {
  const Value &x = a.shape.offset, &y = b.shape.offset;
  Wide gap = (b.base + stridedPart(y, inB)) - (a.base + stridedPart(x, inA));
  for (Wide restA = x.rest.low; restA <= x.rest.high; restA += std::max<Wide>(x.step, 1))
    for (Wide restB = y.rest.low; restB <= y.rest.high; restB += std::max<Wide>(y.step, 1))
      if (Wide distance = gap + restB - restA; distance < a.size && -distance < b.size)
        return true;
  return false;
}

/// Checks the verdict against the pairs of iterations that `counts` picks.
template <class Decide, class Counts> void checkVerdicts(Decide decide, Counts counts) {
  std::map<Collision, unsigned> verdicts;
  for (unsigned seed = 0; seed < overlapSeeds; ++seed) {
    Random random(seed);
    Shape first = randomShape(random), second = randomShape(random);
    if (random.oneIn(2))
      second.box = first.box;
    if (random.oneIn(2))
      second.offset.strides = first.offset.strides;
    setRange(second);
    Reach a{first, someAddress, randomSize(random), 2},
        other{second, someAddress + random.between(-8, 8), randomSize(random), 2};
    const Reach &b = random.oneIn(8) ? a : other;

    bool isMet = false;
    for (Counters inA : iterationsIn(a.shape.box))
      for (Counters inB : iterationsIn(b.shape.box))
        isMet |= counts(inA, inB) && touch(a, inA, b, inB);
    Collision verdict = decide(a, b);
    if (verdict == (isMet ? Collision::Never : Collision::Certain))
      FAIL("with seed " << seed << ", the accesses " << (isMet ? "meet" : "do not meet"));
    if (verdict == Collision::Certain && !(a.shape.isCertain && b.shape.isCertain))
      FAIL("with seed " << seed << ", an uncertain access is said to meet for certain");
    ++verdicts[verdict];
  }
  CHECK(verdicts[Collision::Never] > overlapSeeds / 10);
  CHECK(verdicts[Collision::Certain] > overlapSeeds / 20);
}

} // namespace

TEST_CASE("Accesses meet as a search of all iterations finds", "[footprint]") {
  checkVerdicts(meet, [](Counters, Counters) { return true; });
}

TEST_CASE("Accesses meet across the outer loop as a search finds", "[footprint]") {
  checkVerdicts([](const Reach &a, const Reach &b) { return meetAcross(a, b, 0); },
                [](Counters a, Counters b) { return a[0] != b[0]; });
}

TEST_CASE("Accesses meet across the inner loop as a search finds", "[footprint]") {
  checkVerdicts([](const Reach &a, const Reach &b) { return meetAcross(a, b, 1); },
                [](Counters a, Counters b) { return a[0] == b[0] && a[1] != b[1]; });
}
