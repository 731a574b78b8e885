#include "Residency/IntervalSet.h"

namespace tornado::runtime {

std::vector<ByteRange>::const_iterator IntervalSet::firstAfter(std::uintptr_t address) const {
  return std::ranges::upper_bound(ranges, address, {}, &ByteRange::end);
}

std::size_t IntervalSet::bytes() const {
  std::size_t total = 0;
  for (ByteRange range : ranges)
    total += sizeOf(range);
  return total;
}

bool IntervalSet::meets(ByteRange range) const {
  auto found = firstAfter(range.begin);
  return found != end() && overlap(*found, range);
}

bool IntervalSet::covers(ByteRange range) const {
  auto found = firstAfter(range.begin);
  return isEmpty(range) || (found != end() && intersection(*found, range) == range);
}

IntervalSet IntervalSet::operator&(const IntervalSet &other) const {
  if (ranges.size() > other.ranges.size())
    return other & *this;
  IntervalSet common;
  for (ByteRange range : ranges)
    for (auto at = other.firstAfter(range.begin); at != other.end() && at->begin < range.end; ++at)
      common.ranges.push_back(intersection(range, *at));
  return common;
}

IntervalSet IntervalSet::operator-(const IntervalSet &other) const {
  IntervalSet rest;
  for (ByteRange range : ranges) {
    for (auto hole = other.firstAfter(range.begin); hole != other.end() && hole->begin < range.end;
         ++hole) {
      if (hole->begin > range.begin)
        rest.ranges.push_back({range.begin, hole->begin});
      range.begin = hole->end;
    }
    if (!isEmpty(range))
      rest.ranges.push_back(range);
  }
  return rest;
}

IntervalSet IntervalSet::operator|(const IntervalSet &other) const {
  std::vector<ByteRange> both(ranges.size() + other.ranges.size());
  std::ranges::merge(ranges, other.ranges, both.begin(), {}, &ByteRange::begin, &ByteRange::begin);
  return IntervalSet(std::move(both));
}

/// A host's loop may change one row after the other, of a set that has a range for each.
template <class Change> void IntervalSet::changeNear(ByteRange extent, Change change) {
  auto first = std::ranges::lower_bound(ranges, extent.begin, {}, &ByteRange::end);
  auto last = std::ranges::upper_bound(ranges, extent.end, {}, &ByteRange::begin);
  IntervalSet near;
  near.ranges.assign(first, last);
  near = change(near);
  auto common = std::min(last - first, std::ssize(near.ranges));
  auto at = ranges.erase(std::copy_n(near.begin(), common, first), last);
  ranges.insert(at, near.begin() + common, near.end());
}

bool IntervalSet::add(const IntervalSet &other) {
  if (std::ranges::all_of(other, [&](ByteRange range) { return covers(range); }))
    return false;
  changeNear(other.extent(), [&](const IntervalSet &near) { return near | other; });
  return true;
}

bool IntervalSet::remove(const IntervalSet &other) {
  if (std::ranges::none_of(other, [&](ByteRange range) { return meets(range); }))
    return false;
  changeNear(other.extent(), [&](const IntervalSet &near) { return near - other; });
  return true;
}

void IntervalSet::shift(std::intptr_t distance) {
  for (ByteRange &range : ranges)
    range = shifted(range, distance);
}

} // namespace tornado::runtime
