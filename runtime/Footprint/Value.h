// What is known at launch of an integer that varies over a loop nest's iterations.
#ifndef TORNADO_RUNTIME_FOOTPRINT_VALUE_H
#define TORNADO_RUNTIME_FOOTPRINT_VALUE_H

#include "tornado/Bundle/Expression.h"

#include <algorithm>
#include <optional>

namespace tornado::runtime {

/// Wide enough for sums and products of 64-bit values not to wrap.
__extension__ using Wide = __int128;

constexpr Wide magnitude(Wide value) { return value < 0 ? -value : value; }
/// A wide division is a call, and most numbers do not need it.
constexpr Wide quotient(Wide a, Wide b) {
  return (magnitude(a) | magnitude(b)) >> 63 ? a / b : std::int64_t(a) / std::int64_t(b);
}
constexpr Wide floorDivide(Wide a, Wide b) {
  Wide whole = quotient(a, b);
  return whole - (whole * b != a && (a < 0) != (b < 0));
}
constexpr Wide ceilDivide(Wide a, Wide b) { return -floorDivide(-a, b); }
constexpr Wide gcd(Wide a, Wide b) { return b ? gcd(b, a - quotient(a, b) * b) : magnitude(a); }

/// Both ends are included.
struct Range {
  Wide low = 0, high = 0;

  bool isEmpty() const { return low > high; }
  bool isSingle() const { return low == high; }
  bool contains(Range other) const { return low <= other.low && other.high <= high; }
  Range operator&(Range other) const {
    return {std::max(low, other.low), std::min(high, other.high)};
  }
  Range operator|(Range other) const {
    return {std::min(low, other.low), std::max(high, other.high)};
  }
  Range operator+(Range other) const { return {low + other.low, high + other.high}; }
  Range operator*(Wide factor) const {
    return factor < 0 ? Range{high * factor, low * factor} : Range{low * factor, high * factor};
  }
  bool operator==(const Range &) const = default;

  /// All values of a type.
  static Range of(unsigned bits, bool isSigned) {
    Wide low = isSigned ? -(Wide(1) << (bits - 1)) : 0;
    return {low, low + (Wide(1) << bits) - 1};
  }
};

/// The iterations in view: a range of the counter at each level.
using Box = std::array<Range, bundle::maxLoopDepth>;

/// The number `sum of strides * counters + rest`, which also lies in `range`. The machine's value
/// is congruent to it, so wrapping matters only where a sign is chosen.
struct Value {
  Range range, rest;
  /// `rest` takes only every `step`th value from its low end. 0 if it has one value.
  Wide step = 0;
  std::array<std::int64_t, bundle::maxLoopDepth> strides{};

  static Value of(Wide constant) { return {{constant, constant}, {constant, constant}, 0, {}}; }
  static Value in(Range range) { return {range, range, !range.isSingle(), {}}; }

  bool isConstant() const { return range.isSingle(); }
  /// Whether the counters decide it.
  bool isAffine() const { return rest.isSingle(); }
  /// The distance of which any two of its values are a multiple apart.
  Wide spacing() const {
    Wide spacing = step;
    for (std::int64_t stride : strides)
      spacing = gcd(spacing, stride);
    return spacing;
  }
};

/// Arithmetic on values over one box. Every result covers all that the machine could compute.
class Arithmetic {
public:
  explicit Arithmetic(const Box &box) : box(box) {}

  Value add(const Value &a, const Value &b) const;
  Value scale(const Value &value, Wide factor) const;
  Value subtract(const Value &a, const Value &b) const { return add(a, scale(b, -1)); }
  /// The same machine value, as a number of the type with this width and sign.
  Value interpret(const Value &value, unsigned bits, bool isSigned) const;
  Value either(const Value &a, const Value &b) const;
  /// Nothing if the value never lies in `range`, modulo its width.
  std::optional<Value> restrict(const Value &value, Range range, unsigned bits) const;

  /// For the operations from `Add` to `UMax`.
  Value apply(bundle::Op op, const Value &a, const Value &b, unsigned bits) const;
  /// Nothing if it goes both ways.
  std::optional<bool> compare(bundle::Predicate predicate, const Value &a, const Value &b,
                              unsigned bits) const;

  /// The iterations of a loop, or nothing if its counter may wrap round first.
  std::optional<Range> trips(const Value &start, const Value &bound, const Value &step,
                             bundle::LoopTest test, unsigned bits) const;

private:
  Value settle(Value value) const;
  Value multiply(const Value &a, const Value &b, unsigned bits) const;
  std::optional<Value> remainder(const Value &a, Wide divisor) const;
  Value divide(const Value &a, const Value &b, bool roundsDown) const;
  Value bitwise(bundle::Op op, const Value &a, const Value &b, unsigned bits) const;

  const Box &box;
};

constexpr bool isUnsigned(bundle::Predicate predicate) {
  return predicate >= bundle::Predicate::Ult;
}

/// What `a - b` lies in when an ordering, or equality, of `a` and `b` holds.
Range differenceFor(bundle::Predicate predicate);

/// The result of a floating-point operation on the bits of its operands.
Wide applyFloating(bundle::Op op, unsigned bits, unsigned operandBits, Wide a, Wide b);

} // namespace tornado::runtime

#endif
