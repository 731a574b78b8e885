// The iterations and the memory of one run of a loop.
#ifndef TORNADO_RUNTIME_FOOTPRINT_FOOTPRINT_H
#define TORNADO_RUNTIME_FOOTPRINT_FOOTPRINT_H

#include "Footprint/Evaluator.h"

namespace tornado::runtime {

/// Where one access goes.
struct Shape {
  bool isReached = false;
  /// Whether it runs in every iteration of the box, at an address that the counters decide.
  bool isCertain = false;
  Box box{};
  Value offset;
  /// Empty for rows, and for private memory.
  ByteRange bytes;
  /// Whether it would be certain if no iteration could fail.
  bool isCertainUnlessFailing = false;
  /// Whether it stays within `bytes`, whatever other accesses to its array may do.
  bool isProved = false;
};

/// What an access does behind one of a table's pointers.
struct RowUse {
  std::uintptr_t pointer = 0;
  ByteRange bytes;
  /// The marked loop's iteration, or -1 if all use it.
  std::int64_t iteration = -1;
  Index access = 0;
  /// Whether it certainly touches all of the bytes.
  bool isDense = false;
};

/// All that one array's accesses do behind one pointer.
struct RowExtent {
  ByteRange bytes;
  bool isWritten = false;
};

struct ArrayUse {
  /// For an array of rows, by pointer.
  std::map<std::uintptr_t, RowExtent> rows;
  /// Whether `rows` has one extent, which stands for all the pointers.
  bool isOneBlock = false;
  std::uintptr_t base = 0;
  /// Covers all its accesses.
  ByteRange bytes;
  bool isWritten = false;
  /// Whether its accesses might leave `bytes`, so that the kernel has to check them.
  bool needsCheck = false;
  /// Whether an `out` clause covers it.
  bool isOverwritten = false;
};

/// Consecutive iterations of the marked loop that a kernel runs apart from the others.
struct Slice {
  std::uint64_t first = 0, count = 0;
  /// Its place among the loop's slices, from 0.
  unsigned number = 0;
  /// Of the whole loop.
  std::uint64_t loopTrips = 0;
  /// Whether this or another slice may give up, and whether it may use the host's memory itself.
  bool mayBeUndone = false, mayWorkInPlace = false;
};

struct Footprint {
  /// Throws Fallback.
  Footprint(const LoopModel &model, Evaluator &evaluator, std::optional<Slice> slice = {});

  bool writesWithin(ByteRange bytes) const;
  /// Whether nothing that the loop writes lies in or between the rows of a table.
  bool rowsAreOnlyRead() const;
  /// Narrows an array's uncertain accesses.
  void limit(Index array, ByteRange allowed);
  /// For an array whose memory on the host the kernel turns out not to need.
  void forget(Index array);

  const LoopModel &model;
  /// Nothing for the whole loop.
  std::optional<Slice> slice;
  std::vector<Shape> shapes;
  std::vector<RowUse> rows;
  std::vector<ArrayUse> arrays;
  /// For each region that is a loop: its iterations, if they have a limit.
  std::vector<std::optional<Range>> trips;
  /// As in `Bounds`.
  std::vector<ByteRange> unowned;
  /// Whether a range was estimated from data that the loop may change.
  bool restsOnData = false;
  /// A rough count of the host's cycles.
  double work = 0;
};

} // namespace tornado::runtime

#endif
