#ifndef TORNADO_RUNTIME_RESIDENCY_INTERVALSET_H
#define TORNADO_RUNTIME_RESIDENCY_INTERVALSET_H

#include "Footprint/Bounds.h"

namespace tornado::runtime {

/// A set of addresses, as sorted ranges that do not touch.
class IntervalSet {
public:
  IntervalSet() = default;
  IntervalSet(ByteRange range) : IntervalSet(std::vector{range}) {}
  explicit IntervalSet(std::vector<ByteRange> any) : ranges(united(std::move(any))) {}

  bool empty() const { return ranges.empty(); }
  auto begin() const { return ranges.begin(); }
  auto end() const { return ranges.end(); }
  ByteRange extent() const { return empty() ? ByteRange{} : hull(ranges.front(), ranges.back()); }
  std::size_t bytes() const;
  bool meets(ByteRange range) const;
  bool covers(ByteRange range) const;
  bool meetsAny(const IntervalSet &other) const;
  bool coversAll(const IntervalSet &other) const;

  IntervalSet operator&(const IntervalSet &other) const;
  IntervalSet operator-(const IntervalSet &other) const;
  IntervalSet operator|(const IntervalSet &other) const;

  /// These say whether the set changed.
  bool add(const IntervalSet &other);
  bool remove(const IntervalSet &other);
  /// As `add`, but the larger set keeps its memory.
  void take(IntervalSet other);
  void shift(std::intptr_t distance);

private:
  using Place = std::vector<ByteRange>::const_iterator;

  /// The first range that ends after the address.
  Place firstAfter(std::uintptr_t address) const;
  /// The same for one that is at `from` or later, and most likely close to it.
  Place firstAfter(std::uintptr_t address, Place from) const;
  template <class Change> void changeNear(ByteRange extent, Change change);

  std::vector<ByteRange> ranges;
};

} // namespace tornado::runtime

#endif
