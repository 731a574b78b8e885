#include "Residency/IntervalSet.h"

namespace tornado::runtime {

IntervalSet::Place IntervalSet::firstAfter(std::uintptr_t address) const {
  return std::ranges::upper_bound(ranges, address, {}, &ByteRange::end);
}

IntervalSet::Place IntervalSet::firstAfter(std::uintptr_t address, Place from) const {
  std::ptrdiff_t leap = 1;
  for (; leap < end() - from && from[leap - 1].end <= address; leap *= 2)
    from += leap;
  return std::ranges::upper_bound(from, from + std::min(leap, end() - from), address, {},
                                  &ByteRange::end);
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
  auto near = other.begin();
  for (ByteRange range : ranges) {
    near = other.firstAfter(range.begin, near);
    for (auto at = near; at != other.end() && at->begin < range.end; ++at)
      common.ranges.push_back(intersection(range, *at));
  }
  return common;
}

IntervalSet IntervalSet::operator-(const IntervalSet &other) const {
  if (!other.meets(extent()))
    return *this;
  IntervalSet rest;
  if (other.covers(extent()))
    return rest;
  auto near = other.begin();
  for (ByteRange range : ranges) {
    near = other.firstAfter(range.begin, near);
    for (auto hole = near; hole != other.end() && hole->begin < range.end; ++hole) {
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
  if (covers(other.extent()))
    return *this;
  if (other.covers(extent()))
    return other;
  std::vector<ByteRange> both(ranges.size() + other.ranges.size());
  std::ranges::merge(ranges, other.ranges, both.begin(), {}, &ByteRange::begin, &ByteRange::begin);
  return IntervalSet(std::move(both));
}

bool IntervalSet::coversAll(const IntervalSet &other) const {
  auto near = begin();
  return covers(other.extent()) || std::ranges::all_of(other, [&](ByteRange range) {
           near = firstAfter(range.begin, near);
           return near != end() && intersection(*near, range) == range;
         });
}

bool IntervalSet::meetsAny(const IntervalSet &other) const {
  if (ranges.size() < other.ranges.size())
    return other.meetsAny(*this);
  auto near = begin();
  return meets(other.extent()) && std::ranges::any_of(other, [&](ByteRange range) {
           near = firstAfter(range.begin, near);
           return near != end() && overlap(*near, range);
         });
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
  if (coversAll(other))
    return false;
  changeNear(other.extent(), [&](const IntervalSet &near) { return near | other; });
  return true;
}

bool IntervalSet::remove(const IntervalSet &other) {
  if (!meetsAny(other))
    return false;
  changeNear(other.extent(), [&](const IntervalSet &near) { return near - other; });
  return true;
}

void IntervalSet::take(IntervalSet other) {
  if (other.ranges.size() > ranges.size())
    ranges.swap(other.ranges);
  add(other);
}

void IntervalSet::shift(std::intptr_t distance) {
  for (ByteRange &range : ranges)
    range = shifted(range, distance);
}

} // namespace tornado::runtime
