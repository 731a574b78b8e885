// Compares the arithmetic on ranges with what a machine computes in each iteration.
#include "Random.h"

#include <catch2/catch.hpp>

using namespace tornado::runtime;
using tornado::bundle::LoopTest;
using tornado::bundle::Op;
using tornado::bundle::Predicate;

namespace {

constexpr unsigned seeds = 6000;

/// Nothing where the code does not run, or its behaviour is undefined.
using Number = std::optional<Wide>;

Wide wrap(Wide number, unsigned bits, bool isSigned) {
  Wide low = Range::of(bits, isSigned).low;
  return ((number - low) & ((Wide(1) << bits) - 1)) + low;
}

Number compute(Op op, Wide left, Wide right, unsigned bits) {
  bool isSigned =
      op != Op::UDiv && op != Op::URem && op != Op::LShr && op != Op::UMin && op != Op::UMax;
  Wide a = wrap(left, bits, isSigned), b = wrap(right, bits, isSigned);
  switch (op) {
  case Op::Add:
    return a + b;
  case Op::Sub:
    return a - b;
  case Op::Mul:
    return a * b;
  case Op::UDiv:
  case Op::SDiv:
    return b ? Number(a / b) : std::nullopt;
  case Op::URem:
  case Op::SRem:
    return b ? Number(a % b) : std::nullopt;
  case Op::Shl:
    return b >= 0 && b < bits ? Number(a * (Wide(1) << b)) : std::nullopt;
  case Op::LShr:
  case Op::AShr:
    return b >= 0 && b < bits ? Number(a >> b) : std::nullopt;
  case Op::And:
    return a & b;
  case Op::Or:
    return a | b;
  case Op::Xor:
    return a ^ b;
  case Op::SMin:
  case Op::UMin:
    return std::min(a, b);
  default:
    return std::max(a, b);
  }
}

bool holds(Predicate predicate, Wide left, Wide right, unsigned bits) {
  Wide a = wrap(left, bits, !isUnsigned(predicate)), b = wrap(right, bits, !isUnsigned(predicate));
  switch (predicate) {
  case Predicate::Eq:
    return a == b;
  case Predicate::Ne:
    return a != b;
  case Predicate::Slt:
  case Predicate::Ult:
    return a < b;
  case Predicate::Sle:
  case Predicate::Ule:
    return a <= b;
  case Predicate::Sgt:
  case Predicate::Ugt:
    return a > b;
  default:
    return a >= b;
  }
}

/// Whether the value allows a number that is congruent to this one.
bool covers(const Value &value, Counters counters, Wide number, unsigned bits) {
  Wide modulus = Wide(1) << bits, strided = stridedPart(value, counters);
  Range rests = value.rest & (value.range + Range{-strided, -strided});
  Wide rest = rests.low + wrap(number - strided - rests.low, bits, false);
  if (value.step == 0)
    return rest <= rests.high && rest == value.rest.low;
  if ((rest - value.rest.low) % gcd(value.step, modulus))
    return false;
  // The congruences have a common solution, so only a long search is cut short.
  for (int tries = 0; rest <= rests.high; rest += modulus)
    if ((rest - value.rest.low) % value.step == 0 || ++tries == 256)
      return true;
  return false;
}

std::string show(Wide number) {
  return (number < 0 ? "-" : "") + (magnitude(number) > 9 ? show(magnitude(number) / 10) : "") +
         char('0' + magnitude(number) % 10);
}
std::string show(Range range) { return '[' + show(range.low) + ", " + show(range.high) + ']'; }
std::string show(const Value &value) {
  return show(value.strides[0]) + " i + " + show(value.strides[1]) + " j + " + show(value.rest) +
         " by " + show(value.step) + " in " + show(value.range);
}

/// What is known of an expression, and its number in each iteration.
struct Sample {
  Value value;
  std::vector<Number> numbers;
};

/// Makes random expressions over one box, and checks each step of them.
class Trial {
public:
  Trial(unsigned seed, unsigned bits)
      : random(seed), bits(bits), box{random.counter(), random.counter()} {
    // Values that the counters do not decide get two chances in each iteration.
    for (Counters counters : iterationsIn(box))
      iterations.insert(iterations.end(), 2, counters);
  }

  /// Small, or near a power of two, where signs and widths change.
  Wide number() {
    Wide small = random.between(-9, 9);
    if (!random.oneIn(3))
      return small;
    Wide power = Wide(1) << (random.oneIn(2) ? bits - 1 : random.between(1, bits));
    return wrap(power + small / 3, bits, random.oneIn(2));
  }

  Sample constant(Wide number) const {
    return {Value::of(number), std::vector<Number>(iterations.size(), number)};
  }

  Sample expression(int depth) {
    if (depth == 0 || random.oneIn(4))
      return leaf();
    Sample a = expression(depth - 1), b = expression(depth - 1);
    switch (random.between(0, 6)) {
    case 0:
      return interpret(a);
    case 1:
      return either(a, b);
    case 2:
      return restrict(a);
    default:
      return apply(random.among(Op::Add, Op::UMax), a, b);
    }
  }

  Sample apply(Op op, const Sample &a, const Sample &b) const {
    Sample result{arithmetic.apply(op, a.value, b.value, bits), {}};
    for (std::size_t at = 0; at < iterations.size(); ++at)
      result.numbers.push_back(a.numbers[at] && b.numbers[at]
                                   ? compute(op, *a.numbers[at], *b.numbers[at], bits)
                                   : std::nullopt);
    return checked(result, "operation " + show(Wide(op)), a, b);
  }

  Sample interpret(const Sample &a) {
    bool isSigned = random.oneIn(2);
    unsigned width = random.oneIn(2) ? bits : bits / 2;
    Sample result{arithmetic.interpret(a.value, width, isSigned), a.numbers};
    if (!Range::of(width, isSigned).contains(result.value.range))
      FAIL(show(result.value) << " is outside its type");
    for (Number &number : result.numbers)
      if (number)
        number = wrap(*number, width, isSigned);
    return checked(result, "interpret", a, constant(width));
  }

  Sample either(const Sample &a, const Sample &b) {
    Sample result{arithmetic.either(a.value, b.value), {}};
    for (std::size_t at = 0; at < iterations.size(); ++at)
      result.numbers.push_back((random.oneIn(2) ? a : b).numbers[at]);
    return checked(result, "either", a, b);
  }

  Sample restrict(const Sample &a) {
    Wide one = number(), other = number();
    Range range{std::min(one, other), std::max(one, other)};
    std::optional<Value> value = arithmetic.restrict(a.value, range, bits);
    Sample result{value.value_or(Value::of(0)), a.numbers};
    for (Number &number : result.numbers)
      if (number && range.low + wrap(*number - range.low, bits, false) > range.high)
        number.reset();
      else if (number && !value)
        FAIL(show(a.value) << " does reach " << show(range));
    return checked(result, "restrict", a, {Value::in(range), {}});
  }

  Random random;
  unsigned bits;
  Box box;
  Arithmetic arithmetic{box};
  std::vector<Counters> iterations;

private:
  Sample leaf() {
    if (random.oneIn(3))
      return constant(number());
    Sample term = random.oneIn(3) ? unknown() : counter(random.between(0, 1));
    if (random.oneIn(2))
      term = apply(Op::Mul, term, constant(number()));
    return random.oneIn(2) ? term : apply(Op::Add, term, leaf());
  }

  Sample counter(unsigned level) const {
    if (box[level].isSingle())
      return constant(box[level].low);
    Sample sample{{box[level], {0, 0}, 0, {}}, {}};
    sample.value.strides[level] = 1;
    for (Counters counters : iterations)
      sample.numbers.emplace_back(counters[level]);
    return sample;
  }

  Sample unknown() {
    Wide low = number();
    std::int64_t spread = random.between(1, 6);
    Sample sample{Value::in({low, low + spread}), {}};
    while (sample.numbers.size() < iterations.size())
      sample.numbers.emplace_back(low + random.between(0, spread));
    return sample;
  }

  Sample checked(Sample result, const std::string &step, const Sample &a, const Sample &b) const {
    for (std::size_t at = 0; at < iterations.size(); ++at)
      if (Number number = result.numbers[at];
          number && !covers(result.value, iterations[at], *number, bits))
        FAIL(step << " of " << show(a.value) << " and " << show(b.value) << " gives "
                  << show(result.value) << ", which misses " << show(*number)
                  << " at i = " << show(iterations[at][0]) << ", j = " << show(iterations[at][1]));
    return result;
  }
};

/// Runs the check for many seeds at both widths. Returns how often it had something to check.
template <class Check> unsigned forAllTrials(Check check) {
  unsigned useful = 0;
  for (unsigned bits : {8, 32})
    for (unsigned seed = 0; seed < seeds; ++seed) {
      CAPTURE(bits, seed);
      Trial trial(seed, bits);
      useful += check(trial);
    }
  return useful;
}

bool saysSomething(const Sample &sample, unsigned bits) {
  return sample.value.range.high - sample.value.range.low < Range::of(bits, false).high &&
         std::ranges::any_of(sample.numbers, &Number::has_value);
}

constexpr Wide longestLoop = 300;

/// Runs the loop, as far as `longestLoop`.
Wide countTrips(Wide counter, Wide bound, Wide step, LoopTest test, unsigned bits) {
  Wide count = 0;
  for (; count < longestLoop && holds(test.predicate, counter, bound, bits); ++count)
    counter = wrap(counter + step, test.counterBits, test.counterIsSigned);
  return count;
}

} // namespace

TEST_CASE("Each operation covers what the machine computes", "[footprint]") {
  int op = GENERATE(range(int(Op::Add), int(Op::UMax) + 1));
  CHECK(forAllTrials([&](Trial &trial) {
          Sample a = trial.expression(1), b = trial.expression(0);
          return saysSomething(trial.apply(Op(op), a, b), trial.bits);
        }) > seeds / 4);
}

TEST_CASE("Casts, choices and guards cover what the machine computes", "[footprint]") {
  CHECK(forAllTrials([](Trial &trial) {
          Sample a = trial.expression(2), b = trial.expression(2);
          return saysSomething(trial.interpret(a), trial.bits) +
                 saysSomething(trial.either(a, b), trial.bits) +
                 saysSomething(trial.restrict(a), trial.bits);
        }) > seeds);
}

TEST_CASE("Deep expressions cover what the machine computes", "[footprint]") {
  CHECK(forAllTrials([](Trial &trial) { return saysSomething(trial.expression(4), trial.bits); }) >
        seeds / 4);
}

TEST_CASE("A comparison is decided only if all iterations agree", "[footprint]") {
  auto informative = forAllTrials([](Trial &trial) {
    Sample a = trial.expression(2), b = trial.expression(1);
    Predicate predicate = trial.random.among(Predicate::Eq, Predicate::Last);
    std::optional<bool> answer = trial.arithmetic.compare(predicate, a.value, b.value, trial.bits);
    for (std::size_t at = 0; answer && at < a.numbers.size(); ++at)
      if (a.numbers[at] && b.numbers[at] &&
          holds(predicate, *a.numbers[at], *b.numbers[at], trial.bits) != *answer)
        FAIL("predicate " << int(predicate) << " of " << show(a.value) << " and " << show(b.value));
    return answer.has_value();
  });
  CHECK(informative > seeds / 4);
}

TEST_CASE("A trip count covers the loop's iterations", "[footprint]") {
  auto predicate = Predicate(GENERATE(range(int(Predicate::Ne), int(Predicate::Last) + 1)));
  auto informative = forAllTrials([&](Trial &trial) {
    unsigned bits = trial.bits;
    LoopTest test{predicate, trial.random.oneIn(3) ? 8 : bits, trial.random.oneIn(2)};
    Sample start = trial.expression(0), bound = trial.expression(1),
           step = trial.random.oneIn(4) ? trial.expression(0)
                                        : trial.constant(trial.random.between(-3, 3));
    start.value = trial.arithmetic.interpret(start.value, test.counterBits, test.counterIsSigned);
    std::optional<Range> trips =
        trial.arithmetic.trips(start.value, bound.value, step.value, test, bits);
    for (std::size_t at = 0; trips && at < start.numbers.size(); ++at) {
      if (!bound.numbers[at])
        continue;
      Wide count = countTrips(wrap(*start.numbers[at], test.counterBits, test.counterIsSigned),
                              *bound.numbers[at], *step.numbers[at], test, bits);
      if (count < std::min(trips->low, longestLoop) || count > trips->high)
        FAIL("from " << show(start.value) << " to " << show(bound.value) << " by "
                     << show(step.value) << " with predicate " << int(predicate)
                     << " and a counter of " << test.counterBits << " bits, signed "
                     << test.counterIsSigned << ": " << show(count) << " is not in "
                     << show(*trips));
    }
    return trips && trips->high > 0;
  });
  CHECK(informative > seeds / 20);
}
