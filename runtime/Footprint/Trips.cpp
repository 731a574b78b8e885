#include "Footprint/Value.h"

using tornado::bundle::Predicate;

namespace tornado::runtime {

std::optional<Range> Arithmetic::trips(const Value &first, const Value &limit,
                                       const Value &increment, bundle::LoopTest test,
                                       unsigned bits) const {
  Range step = interpret(increment, bits, true).range;
  bool isSigned = !isUnsigned(test.predicate);
  Value start = interpret(first, bits, isSigned), bound = interpret(limit, bits, isSigned);
  if (compare(test.predicate, start, bound, bits) == false)
    return Range{0, 0};
  if (step.low <= 0 && step.high >= 0)
    return std::nullopt;
  bool goesUp = step.low > 0;
  step = step * (goesUp ? 1 : -1);
  Value distance = goesUp ? subtract(bound, start) : subtract(start, bound);

  Range count;
  if (test.predicate == Predicate::Ne) {
    if (step == Range{1, 1} && test.counterBits == bits)
      return interpret(distance, bits, false).range;
    if (!step.isSingle() || distance.range.low < 0 || distance.spacing() % step.low ||
        distance.rest.low % step.low)
      return std::nullopt;
    count = {distance.range.low / step.low, distance.range.high / step.low};
  } else {
    Range passing = differenceFor(test.predicate);
    // `for (unsigned i = n - 1; i < n; i--)` ends by wrapping round.
    if (test.predicate == Predicate::Ult && !goesUp && step == Range{1, 1} &&
        test.counterBits == bits && start.isConstant() && bound.isConstant())
      return start.range + Range{1, 1};
    if (goesUp != (passing.low < 0))
      return std::nullopt;
    Wide inclusive = passing.contains({0, 0});
    count = {std::max<Wide>(0, ceilDivide(distance.range.low + inclusive, step.high)),
             std::max<Wide>(0, ceilDivide(distance.range.high + inclusive, step.low))};
    bound = add(bound, Value::of((inclusive + step.high - 1) * (goesUp ? 1 : -1)));
  }

  // The value that ends the loop must be one that the counter can have.
  Range last = count.isSingle() && step.isSingle()
                   ? start.range + step * (goesUp ? count.low : -count.low)
                   : bound.range;
  Range counter = Range::of(test.counterBits, test.counterIsSigned) & Range::of(bits, isSigned);
  if (goesUp ? last.high > counter.high : last.low < counter.low || start.range.high > counter.high)
    return std::nullopt;
  // The kernel multiplies the step by the iteration's number in the counter's own type.
  if (test.counterIsSigned && test.counterBits >= 32 && count.isSingle() &&
      count.high > counter.high)
    return std::nullopt;
  return count;
}

} // namespace tornado::runtime
