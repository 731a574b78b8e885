// Sorts numbers by their digits, from the least significant on.
//
// Each number becomes an ordinal: an unsigned integer of its width that rises in the wanted order.
// For each digit, one kernel counts its values in each tile of ordinals, a scan turns those counts
// into places, and another kernel moves the ordinals there. The host has a plain loop for each
// tile, because it is slow at barriers.
#ifndef TORNADO_STDPAR_RADIX_SORT_H
#define TORNADO_STDPAR_RADIX_SORT_H

#include "../kernel.h"
#include "tornado-maps.h"
#include "tornado-scans.h"

#include <cstdint>
#include <cstring>
#include <limits>
#include <utility>

namespace tornado::stdpar::radix {

template <class Order, class T>
inline constexpr bool isRising =
    std::is_same_v<Order, std::less<>> || std::is_same_v<Order, std::less<T>>;
template <class Order, class T>
inline constexpr bool isFalling =
    std::is_same_v<Order, std::greater<>> || std::is_same_v<Order, std::greater<T>>;

template <class T>
inline constexpr bool hasOrdinal =
    (std::is_integral_v<T> && !std::is_same_v<T, bool> && sizeof(T) <= sizeof(std::uint64_t)) ||
    std::is_same_v<T, float> || std::is_same_v<T, double>;

template <class T, class Order>
inline constexpr bool canSort = hasOrdinal<T> && (isRising<Order, T> || isFalling<Order, T>);

template <class To, class From> To withBitsOf(From from) {
  To to;
  std::memcpy(&to, &from, sizeof to);
  return to;
}

/// Turns numbers into ordinals, and back.
template <class T, class Order> struct Coding {
  using Ordinal =
      std::conditional_t<sizeof(T) <= 2,
                         std::conditional_t<sizeof(T) == 1, std::uint8_t, std::uint16_t>,
                         std::conditional_t<sizeof(T) == 4, std::uint32_t, std::uint64_t>>;
  static constexpr Ordinal all = std::numeric_limits<Ordinal>::max(), top = all - all / 2;
  static constexpr Ordinal flipped =
      (std::is_signed_v<T> ? top : 0) ^ (isFalling<Order, T> ? all : 0);

  /// A real number has a sign and a magnitude, so the negative ones lie in reverse.
  static Ordinal mirrorNegative(Ordinal bits) {
    return std::is_floating_point_v<T> && (bits & top) ? bits ^ (all / 2) : bits;
  }
  static Ordinal encode(T number) { return mirrorNegative(withBitsOf<Ordinal>(number)) ^ flipped; }
  static T decode(Ordinal ordinal) { return withBitsOf<T>(mirrorNegative(ordinal ^ flipped)); }

  /// Whether a number with other bits may count as its equal. That holds for -0, for a NaN, and
  /// for a subnormal number, which a processor may take for 0.
  static bool mayTie(T number) {
    using Limits = std::numeric_limits<T>;
    const auto bits = withBitsOf<Ordinal>(number);
    const Ordinal magnitude = bits & (all / 2);
    const Ordinal leastNormal = Ordinal(1) << (Limits::digits - 1), infinity = top - leastNormal;
    return std::is_floating_point_v<T> && bits != 0 &&
           (magnitude < leastNormal || magnitude > infinity);
  }
};

inline constexpr unsigned digitBits = 8, digitValues = 1U << digitBits;
/// A tile is sorted by a digit in rounds, since each work-item needs a counter for each value.
inline constexpr unsigned roundBits = 4, roundValues = 1U << roundBits;

/// A group has a tile, and each of its work-items a part of that. An odd part starts neighbours in
/// different banks of local memory, and these sizes stay within the 32 KiB that each device has.
template <class Ordinal> inline constexpr unsigned groupSize = sizeof(Ordinal) <= 4 ? 256 : 128;
template <class Ordinal> inline constexpr unsigned partSize = sizeof(Ordinal) <= 4 ? 19 : 23;
template <class Ordinal>
inline constexpr unsigned tileSize = groupSize<Ordinal> * partSize<Ordinal>;

template <unsigned values, class Ordinal> unsigned digitOf(Ordinal ordinal, unsigned shift) {
  return unsigned(ordinal >> shift) & (values - 1);
}

/// How many ordinals the tile that starts at `begin` has.
template <class Ordinal> unsigned lengthOfTile(Index begin, Index count) {
  return count - begin < tileSize<Ordinal> ? unsigned(count - begin) : tileSize<Ordinal>;
}

/// Shares the values of a digit out among a group's work-items.
template <class Ordinal, class Visit> void forOwnDigits(unsigned lane, Visit visit) {
  for (unsigned first = 0; first < digitValues; first += groupSize<Ordinal>)
    if (first + lane < digitValues)
      visit(first + lane);
}

/// Loads every `groupSize`th ordinal, with nothing in between to make the loads wait for each
/// other. What fills the last tile up sorts to its end.
template <class Ordinal>
void loadPart(Ordinal *own, const Ordinal *from, Index first, Index count) {
#pragma GCC unroll 32
  for (Index step = 0; step < partSize<Ordinal>; ++step) {
    const Index at = first + step * groupSize<Ordinal>;
    own[step] = at < count ? from[at] : std::numeric_limits<Ordinal>::max();
  }
}

/// `counts` has a row for each value of the digit, and a column for each tile.
#pragma tornado kernel
template <class Ordinal>
void countDigits(const Ordinal *from, Index count, Index tiles, unsigned shift, unsigned *counts) {
  TORNADO_LOCAL unsigned bins[digitValues];
  const unsigned lane = tornado_local_id(0);
  const Index tile = tornado_group_id(0);
  const Index begin = tile * tileSize<Ordinal>;
  const unsigned length = lengthOfTile<Ordinal>(begin, count);
  if (tornado_is_on_host()) {
    if (lane != 0)
      return;
    std::fill_n(bins, digitValues, 0);
    for (unsigned at = 0; at < length; ++at)
      ++bins[digitOf<digitValues>(from[begin + at], shift)];
    for (unsigned digit = 0; digit < digitValues; ++digit)
      counts[digit * tiles + tile] = bins[digit];
    return;
  }
  Ordinal own[partSize<Ordinal>];
  loadPart(own, from, begin + lane, count);
  forOwnDigits<Ordinal>(lane, [&](unsigned digit) { bins[digit] = 0; });
  tornado_barrier();
#pragma GCC unroll 32
  for (unsigned step = 0; step < partSize<Ordinal>; ++step)
    if (lane + step * groupSize<Ordinal> < length)
      tornado_atomic_add(&bins[digitOf<digitValues>(own[step], shift)], 1);
  tornado_barrier();
  forOwnDigits<Ordinal>(lane, [&](unsigned digit) { counts[digit * tiles + tile] = bins[digit]; });
}

struct Sums {
  unsigned before, total;
};

/// Adds up the values of the earlier work-items, and those of all. A barrier must lie between
/// calls.
template <unsigned size> Sums scanGroup(unsigned value, unsigned lane) {
  constexpr unsigned columns = 16, rows = size / columns;
  // A further column has each row's total.
  TORNADO_LOCAL unsigned table[rows][columns + 1];
  const unsigned row = lane / columns, column = lane % columns;
  table[row][column] = value;
  tornado_barrier();
  if (lane < rows) {
    unsigned sum = 0;
#pragma GCC unroll 32
    for (unsigned at = 0; at < columns; ++at)
      sum += std::exchange(table[lane][at], sum);
    table[lane][columns] = sum;
  }
  tornado_barrier();
  Sums sums{table[row][column], 0};
#pragma GCC unroll 32
  for (unsigned other = 0; other < rows; ++other) {
    const unsigned total = table[other][columns];
    sums.before += other < row ? total : 0;
    sums.total += total;
  }
  return sums;
}

/// The group sorts its tile by `roundBits` bits, and keeps the order of ties.
template <class Ordinal> void sortTile(Ordinal *tile, unsigned shift, unsigned lane) {
  // Each work-item has a column of counters. A word holds two of 16 bits, for a value in the lower
  // half and one in the upper half. A row of zeros makes the stride of the scan odd.
  constexpr unsigned rows = roundValues / 2, stride = rows + 1;
  static_assert(tileSize<Ordinal> < 1U << 16);
  TORNADO_LOCAL unsigned counters[stride * groupSize<Ordinal>];
  auto wordOf = [=](Ordinal ordinal) {
    return digitOf<rows>(ordinal, shift) * groupSize<Ordinal> + lane;
  };
  auto halfOf = [=](Ordinal ordinal) { return digitOf<roundValues>(ordinal, shift) / rows * 16; };

#pragma GCC unroll 32
  for (unsigned row = 0; row < stride; ++row)
    counters[row * groupSize<Ordinal> + lane] = 0;
  Ordinal own[partSize<Ordinal>];
  unsigned earlier[partSize<Ordinal>];
#pragma GCC unroll 32
  for (unsigned step = 0; step < partSize<Ordinal>; ++step) {
    own[step] = tile[lane * partSize<Ordinal> + step];
    earlier[step] = counters[wordOf(own[step])];
    counters[wordOf(own[step])] = earlier[step] + (1U << halfOf(own[step]));
  }
  tornado_barrier();

  unsigned sum = 0;
#pragma GCC unroll 32
  for (unsigned at = 0; at < stride; ++at)
    sum += counters[lane * stride + at];
  const Sums sums = scanGroup<groupSize<Ordinal>>(sum, lane);
  // The upper values come after all of the lower ones.
  sum = sums.before + (sums.total << 16);
#pragma GCC unroll 32
  for (unsigned at = 0; at < stride; ++at)
    sum += std::exchange(counters[lane * stride + at], sum);
  tornado_barrier();

#pragma GCC unroll 32
  for (unsigned step = 0; step < partSize<Ordinal>; ++step) {
    const unsigned rank =
        (counters[wordOf(own[step])] + earlier[step]) >> halfOf(own[step]) & 0xffff;
    tile[rank] = own[step];
  }
  tornado_barrier();
}

/// Where the ordinals with a digit start in a sorted tile. The tile must have one.
template <class Ordinal>
unsigned startOfDigit(const Ordinal *tile, unsigned digit, unsigned shift) {
  unsigned start = 0;
#pragma GCC unroll 32
  for (unsigned length = tileSize<Ordinal>; length > 1; length -= length / 2)
    if (digitOf<digitValues>(tile[start + length / 2 - 1], shift) < digit)
      start += length / 2;
  return start;
}

/// `places` is the scan of the counts. A tile is sorted first, so that neighbouring work-items
/// store to neighbouring places.
#pragma tornado kernel
template <class Ordinal>
void moveByDigit(const Ordinal *from, Ordinal *to, Index count, Index tiles, unsigned shift,
                 const Index *places) {
  TORNADO_LOCAL Ordinal ordinals[tileSize<Ordinal>];
  TORNADO_LOCAL Index offsets[digitValues];
  const unsigned lane = tornado_local_id(0);
  const Index tile = tornado_group_id(0);
  const Index begin = tile * tileSize<Ordinal>;
  const unsigned length = lengthOfTile<Ordinal>(begin, count);
  if (tornado_is_on_host()) {
    if (lane != 0)
      return;
    for (unsigned digit = 0; digit < digitValues; ++digit)
      offsets[digit] = places[digit * tiles + tile];
    for (unsigned at = 0; at < length; ++at)
      to[offsets[digitOf<digitValues>(from[begin + at], shift)]++] = from[begin + at];
    return;
  }
  Ordinal own[partSize<Ordinal>];
  loadPart(own, from, begin + lane, count);
  forOwnDigits<Ordinal>(lane,
                        [&](unsigned digit) { offsets[digit] = places[digit * tiles + tile]; });
#pragma GCC unroll 32
  for (unsigned step = 0; step < partSize<Ordinal>; ++step)
    ordinals[lane + step * groupSize<Ordinal>] = own[step];
  tornado_barrier();
  for (unsigned done = 0; done < digitBits; done += roundBits)
    sortTile(ordinals, shift + done, lane);
  forOwnDigits<Ordinal>(
      lane, [&](unsigned digit) { offsets[digit] -= startOfDigit(ordinals, digit, shift); });
  tornado_barrier();
#pragma GCC unroll 32
  for (unsigned step = 0; step < partSize<Ordinal>; ++step)
    if (const unsigned at = lane + step * groupSize<Ordinal>; at < length) {
      const std::size_t target = offsets[digitOf<digitValues>(ordinals[at], shift)] + at;
      // The bound changes nothing, but it lets a launch prove that no check is needed.
      to[std::min<std::size_t>(target, count - 1)] = ordinals[at];
    }
}

/// Sorts by the digits that have a bit in `varying`. Returns the array that has the result.
template <class Policy, class Ordinal>
Ordinal *sortOrdinals(Policy &policy, Ordinal *from, Ordinal *to, Index count, Ordinal varying) {
  const Index tiles = (count + tileSize<Ordinal> - 1) / tileSize<Ordinal>;
  const Index cells = tiles * digitValues;
  const Buffer<unsigned> countBuffer(cells);
  const Buffer<Index> placeBuffer(cells);
  unsigned *const counts = countBuffer.data();
  Index *const places = placeBuffer.data();
  for (unsigned shift = 0; shift < std::numeric_limits<Ordinal>::digits; shift += digitBits) {
    if (digitOf<digitValues>(varying, shift) == 0)
      continue;
    TORNADO_LAUNCH(
        tornado_1d(tiles * groupSize<Ordinal>), tornado_1d(groupSize<Ordinal>),
        countDigits(tornado_in(from, count), count, tiles, shift, tornado_out(counts, cells)));
    std::exclusive_scan(policy, counts, counts + cells, places, Index(0));
    TORNADO_LAUNCH(tornado_1d(tiles * groupSize<Ordinal>), tornado_1d(groupSize<Ordinal>),
                   moveByDigit(tornado_in(from, count), tornado_out(to, count), count, tiles, shift,
                               tornado_in(places, cells)));
    std::swap(from, to);
  }
  return from;
}

/// Its first loop decides whether the library does all of it. It changes nothing and returns false
/// if the range would not fill a tile, or if a stable sort may have equal numbers whose ordinals
/// differ.
template <bool isStable, class Policy, class In, class Order>
bool sort(Policy &policy, In first, In last, Order order) {
  using Code = Coding<Element<In>, Order>;
  using Ordinal = typename Code::Ordinal;
  const Index n = last - first;
  if (n < tileSize<Ordinal>)
    return false;
  const Buffer<Ordinal> one(n), other(n);
  Ordinal *const ordinals = one.data();
  Ordinal ones = 0, zeros = 0;
  bool isDone = false, hasTies = false;
#pragma tornado parallel out(ordinals[0 : n])
  for (Index i = 0; i < n; ++i) {
    TORNADO_HOST_RUNS(isStable ? std::stable_sort<Policy &>(policy, first, last, order)
                               : std::sort<Policy &>(policy, first, last, order),
                      isDone = true) {
      const Element<In> number = *(first + i);
      const Ordinal ordinal = Code::encode(number);
      ordinals[i] = ordinal;
      ones |= ordinal;
      zeros |= Ordinal(~ordinal);
      if constexpr (isStable && std::is_floating_point_v<Element<In>>)
        hasTies |= Code::mayTie(number);
    }
  }
  if (isDone || hasTies)
    return isDone;
  const Ordinal *sorted = sortOrdinals(policy, ordinals, other.data(), n, Ordinal(ones & zeros));
  std::transform(policy, sorted, sorted + n, first,
                 [](Ordinal ordinal) { return Code::decode(ordinal); });
  return true;
}

} // namespace tornado::stdpar::radix

#endif
