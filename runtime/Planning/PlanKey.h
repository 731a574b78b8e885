// A loop's temporaries and rotating buffers have new addresses in each run. What was worked out for
// one run holds for another if only whole arrays have moved, and they alias as they did.
#ifndef TORNADO_RUNTIME_PLANNING_PLANKEY_H
#define TORNADO_RUNTIME_PLANNING_PLANKEY_H

#include "Footprint/Footprint.h"
#include "Footprint/Uniforms.h"
#include "Residency/IntervalSet.h"

namespace tornado::runtime {

/// How far each of a loop's arrays has moved.
class Relocation {
public:
  /// For bytes of the arrays, as they were.
  std::intptr_t distanceOf(ByteRange bytes) const;
  void apply(Footprint &footprint) const;
  bool movesArrays() const;

private:
  friend class PlanKey;

  struct Move {
    ByteRange from;
    std::intptr_t distance;
  };

  std::vector<Move> moves;
};

/// The values that a footprint was made from, and the objects that it was confined to.
class PlanKey {
public:
  /// One run of the loop. Its values are those of `FootprintFinder::key`.
  struct Run {
    const std::vector<std::int64_t> &values;
    const Arguments &arguments;
    Uniforms &uniforms;
  };

  PlanKey(std::vector<std::int64_t> values, const Footprint &footprint, const Evaluator &evaluator);

  bool operator==(const std::vector<std::int64_t> &other) const { return values == other; }
  /// Whether the run has the same shape, and all arrays that a device is given lie where they did.
  bool hasSameData(const Run &run) const;

  /// The arrays that were confined to objects which may since have ended.
  std::vector<ByteRange> doubtfulExtents() const;

  /// Nothing if the run would get another footprint than this one, moved.
  std::optional<Relocation> relocationTo(const Run &run) const;
  void relocate(const Relocation &relocation, const Run &run);

private:
  /// What bounds the accesses that are not certain.
  enum class Bound : std::uint8_t { None, Stated, HeapBlock, Stack, Other };

  struct Array {
    std::uintptr_t base = 0;
    ByteRange bytes;
    Bound bound = Bound::None;
    ByteRange block;
  };

  bool hasSameShape(const Run &run) const;
  std::intptr_t distanceOf(Index array, const Run &run) const;
  bool canMove(const Array &array, std::intptr_t distance, const Run &run) const;
  bool canMoveVariables(const Relocation &relocation, const Run &run) const;
  bool staysApart(Index scratch, const Relocation &relocation, const Run &run) const;
  bool meetsResult(ByteRange bytes, const Run &run) const;
  bool meetsOtherData(ByteRange bytes, const Run &run) const;

  const LoopModel *model;
  std::vector<std::int64_t> values;
  std::vector<Array> arrays;
  /// What the host read of the arrays, to find the footprint.
  IntervalSet inspected;
};

} // namespace tornado::runtime

#endif
