#include "Footprint/Value.h"

#include <bit>
#include <cmath>

using tornado::bundle::Op;
using tornado::bundle::Predicate;

namespace tornado::runtime {
namespace {

/// Beyond this, a number is given up on before `Wide` could overflow.
constexpr Wide huge = Wide(1) << 100;

Wide largest(Range range) { return std::max(magnitude(range.low), magnitude(range.high)); }

bool productIsSmall(Wide a, Wide b) {
  Wide product = 0;
  return !__builtin_mul_overflow(a, b, &product) && magnitude(product) < huge;
}

Value anything(unsigned bits = 64) { return Value::in(Range::of(bits, true)); }

/// The least number of the form 2^n - 1 that is no smaller.
Wide allOnesUpTo(Wide value) { return (Wide(1) << std::bit_width(std::uint64_t(value))) - 1; }

} // namespace

Value Arithmetic::settle(Value value) const {
  Range reach = value.rest;
  for (unsigned level = 0; level < box.size(); ++level)
    if (value.strides[level]) {
      if (!productIsSmall(value.strides[level], box[level].high))
        return anything();
      reach = reach + box[level] * value.strides[level];
    }
  if (Range both = value.range & reach; !both.isEmpty())
    value.range = both;
  if (largest(value.range) >= huge || largest(value.rest) >= huge)
    return anything();
  return value.isConstant() ? Value::of(value.range.low) : value;
}

Value Arithmetic::add(const Value &a, const Value &b) const {
  Value sum{a.range + b.range, a.rest + b.rest, gcd(a.step, b.step), {}};
  for (unsigned level = 0; level < box.size(); ++level)
    if (__builtin_add_overflow(a.strides[level], b.strides[level], &sum.strides[level]))
      return settle(Value::in(sum.range));
  return settle(sum);
}

Value Arithmetic::scale(const Value &value, Wide factor) const {
  if (!productIsSmall(largest(value.range | value.rest), factor))
    return anything();
  Value product{value.range * factor, value.rest * factor, value.step * magnitude(factor), {}};
  for (unsigned level = 0; level < box.size(); ++level)
    if (__builtin_mul_overflow(value.strides[level], factor, &product.strides[level]))
      return Value::in(product.range);
  return settle(product);
}

Value Arithmetic::interpret(const Value &value, unsigned bits, bool isSigned) const {
  Range type = Range::of(bits, isSigned);
  if (type.contains(value.range))
    return value;
  Wide shift = -(((value.range.low - type.low) >> bits) * (Wide(1) << bits));
  Value shifted = value;
  shifted.range = value.range + Range{shift, shift};
  shifted.rest = value.rest + Range{shift, shift};
  return type.contains(shifted.range) ? shifted : Value::in(type);
}

Value Arithmetic::either(const Value &a, const Value &b) const {
  if (a.strides == b.strides)
    return settle({a.range | b.range, a.rest | b.rest,
                   gcd(gcd(a.step, b.step), a.rest.low - b.rest.low), a.strides});
  return Value::in(a.range | b.range);
}

std::optional<Value> Arithmetic::restrict(const Value &value, Range range, unsigned bits) const {
  Wide first = ceilDivide(value.range.low - range.high, Wide(1) << bits),
       last = (value.range.high - range.low) >> bits;
  if (first > last)
    return std::nullopt;
  if (first < last)
    return range.high - range.low < value.range.high - value.range.low ? Value::in(range) : value;
  Value restricted = value;
  Wide shift = first * (Wide(1) << bits);
  restricted.range = value.range & (range + Range{shift, shift});
  return value.strides == decltype(value.strides){} && value.step == 1 ? Value::in(restricted.range)
                                                                       : settle(restricted);
}

Value Arithmetic::multiply(const Value &a, const Value &b, unsigned bits) const {
  if (a.isConstant() && b.isConstant())
    return Value::of(std::int64_t(std::uint64_t(a.range.low) * std::uint64_t(b.range.low)));
  if (a.isConstant() || b.isConstant())
    return scale(a.isConstant() ? b : a, interpret(a.isConstant() ? a : b, bits, true).range.low);
  Range left = interpret(a, bits, true).range, right = interpret(b, bits, true).range;
  return settle(Value::in((left * right.low) | (left * right.high)));
}

/// For a sum of multiples of a positive divisor, and of a part that stays between two of those.
std::optional<Value> Arithmetic::remainder(const Value &a, Wide divisor) const {
  if (a.range.low < 0 || !a.isAffine())
    return std::nullopt;
  Value part{a.rest, a.rest, 0, {}};
  for (unsigned level = 0; level < box.size(); ++level)
    if (a.strides[level] % divisor) {
      if (!productIsSmall(a.strides[level], box[level].high))
        return std::nullopt;
      part.strides[level] = a.strides[level];
      part.range = part.range + box[level] * a.strides[level];
    }
  Wide whole = floorDivide(part.range.low, divisor) * divisor;
  if (part.range.high - whole >= divisor)
    return std::nullopt;
  part.range = part.range + Range{-whole, -whole};
  part.rest = part.rest + Range{-whole, -whole};
  return part;
}

/// For a positive divisor.
Value Arithmetic::divide(const Value &dividend, const Value &b, bool roundsDown) const {
  Value a = dividend;
  if (std::optional<Value> left = b.isConstant() ? remainder(a, b.range.low) : std::nullopt) {
    a.rest = a.rest + left->rest * -1;
    for (unsigned level = 0; level < box.size(); ++level)
      a.strides[level] -= left->strides[level];
  }
  auto divided = [&](Wide x, Wide y) { return roundsDown ? floorDivide(x, y) : x / y; };
  Range by = b.range;
  Range range{std::min(divided(a.range.low, by.low), divided(a.range.low, by.high)),
              std::max(divided(a.range.high, by.low), divided(a.range.high, by.high))};
  if (!b.isConstant() || a.spacing() % by.low ||
      (a.rest.low % by.low && !roundsDown && a.range.low < 0))
    return Value::in(range);
  Value exact{range,
              {floorDivide(a.rest.low, by.low), floorDivide(a.rest.high, by.low)},
              a.step / by.low,
              a.strides};
  for (std::int64_t &stride : exact.strides)
    stride = std::int64_t(stride / by.low);
  return settle(exact);
}

Value Arithmetic::bitwise(Op op, const Value &left, const Value &right, unsigned bits) const {
  Value a = interpret(left, bits, true), b = interpret(right, bits, true);
  if (a.isConstant())
    std::swap(a, b);
  Wide mask = b.range.low;
  if (a.isConstant())
    return Value::of(op == Op::And  ? a.range.low & mask
                     : op == Op::Or ? a.range.low | mask
                                    : a.range.low ^ mask);
  if (b.isConstant() && (mask == 0 || mask == -1)) {
    if (op == Op::Xor && mask)
      return subtract(b, a);
    return (op == Op::And) == (mask == 0) ? b : a;
  }
  if (op == Op::And && b.isConstant() && mask > 0 && mask == allOnesUpTo(mask)) {
    std::optional<Value> left = a.range.high > mask ? remainder(a, mask + 1) : std::nullopt;
    return left ? settle(*left) : interpret(a, std::bit_width(std::uint64_t(mask)), false);
  }
  if (op == Op::And && b.isConstant() && mask < 0)
    return subtract(a, Value::in({0, allOnesUpTo(~mask)}));
  if (op == Op::And && (a.range.low >= 0 || b.range.low >= 0))
    return Value::in({0, std::min(a.range.low < 0 ? huge : a.range.high,
                                  b.range.low < 0 ? huge : b.range.high)});
  if (a.range.low < 0 || b.range.low < 0)
    return anything(bits);
  // Neither moves a number further than the other's bits reach.
  Range reach{
      op == Op::Or ? std::max(a.range.low, b.range.low)
                   : std::max<Wide>(0, a.range.low - allOnesUpTo(b.range.high)),
      std::min(a.range.high + b.range.high, allOnesUpTo(std::max(a.range.high, b.range.high)))};
  return Value::in(reach);
}

Value Arithmetic::apply(Op op, const Value &left, const Value &right, unsigned bits) const {
  if (op == Op::Add || op == Op::Sub)
    return op == Op::Add ? add(left, right) : subtract(left, right);
  if (op == Op::Mul)
    return multiply(left, right, bits);
  if (op == Op::And || op == Op::Or || op == Op::Xor)
    return bitwise(op, left, right, bits);

  bool isSigned =
      op == Op::SDiv || op == Op::SRem || op == Op::AShr || op == Op::SMin || op == Op::SMax;
  Value a = interpret(left, bits, isSigned), b = interpret(right, bits, isSigned);
  if (op >= Op::SMin) {
    bool isMinimum = op == Op::SMin || op == Op::UMin;
    Range difference = subtract(a, b).range;
    if (difference.low >= 0 || difference.high <= 0)
      return (difference.high <= 0) == isMinimum ? a : b;
    auto pick = [&](Wide x, Wide y) { return isMinimum ? std::min(x, y) : std::max(x, y); };
    return Value::in({pick(a.range.low, b.range.low), pick(a.range.high, b.range.high)});
  }
  if (op == Op::Shl || op == Op::LShr || op == Op::AShr) {
    Range amount = b.range & Range{0, bits - 1};
    if (amount.isEmpty())
      return Value::of(0);
    Value power = Value::in({Wide(1) << amount.low, Wide(1) << amount.high});
    return op == Op::Shl ? multiply(left, power, bits) : divide(a, power, /*roundsDown=*/true);
  }

  // Whatever divides by zero does not run, or ends the program.
  if (b.range == Range{0, 0})
    return Value::of(0);
  bool isQuotient = op == Op::UDiv || op == Op::SDiv;
  if (a.isConstant() && b.isConstant())
    return Value::of(isQuotient ? a.range.low / b.range.low : a.range.low % b.range.low);
  if (isQuotient && b.range.low < 0)
    return Value::in({-largest(a.range), largest(a.range)});
  if (isQuotient)
    return divide(a, Value::in({std::max<Wide>(b.range.low, 1), b.range.high}),
                  /*roundsDown=*/false);
  if (a.range.low >= 0 && a.range.high < b.range.low)
    return a;
  if (auto left = b.isConstant() && b.range.low > 0 ? remainder(a, b.range.low) : std::nullopt)
    return settle(*left);
  Wide most = largest(b.range) - 1;
  return Value::in({a.range.low < 0 ? std::max(-most, a.range.low) : 0,
                    a.range.high > 0 ? std::min(most, a.range.high) : 0});
}

Range differenceFor(Predicate predicate) {
  switch (predicate) {
  case Predicate::Slt:
  case Predicate::Ult:
    return {-huge, -1};
  case Predicate::Sle:
  case Predicate::Ule:
    return {-huge, 0};
  case Predicate::Sgt:
  case Predicate::Ugt:
    return {1, huge};
  case Predicate::Sge:
  case Predicate::Uge:
    return {0, huge};
  default:
    return {0, 0};
  }
}

std::optional<bool> Arithmetic::compare(Predicate predicate, const Value &a, const Value &b,
                                        unsigned bits) const {
  Range difference = predicate <= Predicate::Ne
                         ? interpret(subtract(a, b), bits, true).range
                         : subtract(interpret(a, bits, !isUnsigned(predicate)),
                                    interpret(b, bits, !isUnsigned(predicate)))
                               .range;
  Range wanted = differenceFor(predicate);
  if (!wanted.contains(difference) && !(wanted & difference).isEmpty())
    return std::nullopt;
  return wanted.contains(difference) != (predicate == Predicate::Ne);
}

Wide applyFloating(Op op, unsigned bits, unsigned operandBits, Wide a, Wide b) {
  auto real = [&](Wide value) {
    return operandBits == 32 ? std::bit_cast<float>(std::uint32_t(value))
                             : std::bit_cast<double>(std::uint64_t(value));
  };
  auto result = [&](auto value) -> Wide {
    return bits == 32 ? std::bit_cast<std::int32_t>(float(value))
                      : std::bit_cast<std::int64_t>(double(value));
  };
  // A double has digits enough for these to round to the same float as the float operation does.
  double x = real(a), y = real(b);
  switch (op) {
  case Op::FAdd:
    return result(x + y);
  case Op::FSub:
    return result(x - y);
  case Op::FMul:
    return result(x * y);
  case Op::FDiv:
    return result(x / y);
  case Op::FSqrt:
    return result(std::sqrt(x));
  case Op::FFloor:
    return result(std::floor(x));
  case Op::FCeil:
    return result(std::ceil(x));
  case Op::FFromSigned:
  case Op::FFromUnsigned:
    return result(a);
  case Op::FToInteger:
    return std::abs(x) < 0x1p64 ? Wide(x) : 0;
  default:
    return result(x);
  }
}

} // namespace tornado::runtime
