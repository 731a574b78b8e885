#include "Footprint/Overlap.h"

namespace tornado::runtime {
namespace {

/// An access outside a loop is repeated in all of its iterations once that is a dimension.
Range counterOf(const Reach &reach, unsigned level) {
  return level < reach.depth ? reach.shape.box[level] : Range{0, Wide(1) << 40};
}

/// Asks whether `sum of coefficient * unknown`, each unknown in a range, can fall in a target.
class Equation {
public:
  Equation(const Reach &a, const Reach &b) : isExact(a.shape.isCertain && b.shape.isCertain) {
    Wide gap = Wide(b.base) + b.shape.offset.rest.low - Wide(a.base) - a.shape.offset.rest.low;
    target = {gap - a.size + 1, gap + b.size - 1};
    addSlack(a.shape.offset, 1);
    addSlack(b.shape.offset, -1);
  }

  void add(Wide coefficient, Range unknown) {
    isImpossible |= unknown.isEmpty();
    if (coefficient < 0)
      coefficient = -coefficient, unknown = unknown * -1;
    if (unknown.isSingle() || coefficient == 0) {
      target = target + unknown * -coefficient;
      return;
    }
    auto same = std::ranges::find(terms, coefficient, &Term::coefficient);
    if (same != terms.end()) {
      same->unknown = same->unknown + unknown;
      return;
    }
    terms.reserve(usualTerms);
    terms.push_back({coefficient, unknown, {}, 0});
  }

  /// For the outer counters, which have one value for both.
  void addShared(const Reach &a, const Reach &b, unsigned levels) {
    for (unsigned level = 0; level < levels; ++level)
      add(Wide(a.shape.offset.strides[level]) - b.shape.offset.strides[level],
          counterOf(a, level) & counterOf(b, level));
  }

  void addCounters(const Reach &a, const Reach &b, unsigned from) {
    for (unsigned level = from; level < bundle::maxLoopDepth; ++level) {
      add(a.shape.offset.strides[level], a.shape.box[level]);
      add(-Wide(b.shape.offset.strides[level]), b.shape.box[level]);
    }
  }

  Collision solve() {
    std::ranges::sort(terms, std::greater(), &Term::coefficient);
    Term smaller{};
    for (auto term = terms.rbegin(); term != terms.rend(); smaller = *term++) {
      term->reach = smaller.reach + term->unknown * term->coefficient;
      term->divisor = gcd(term->coefficient, smaller.divisor);
    }
    if (isImpossible || !search(0, target))
      return Collision::Never;
    return isExact && budget > 0 ? Collision::Certain : Collision::Possible;
  }

  bool isExact;

private:
  static constexpr std::size_t usualTerms = 8;

  struct Term {
    Wide coefficient;
    Range unknown;
    /// What this term and the smaller ones can add up to, and what divides them all.
    Range reach;
    Wide divisor;
  };

  void addSlack(const Value &offset, int sign) {
    if (offset.step)
      add(offset.step * sign, {0, (offset.rest.high - offset.rest.low) / offset.step});
  }

  /// With the largest coefficient first, the subscripts of a nest leave few choices at each step.
  bool search(std::size_t index, Range wanted) {
    if (index == terms.size())
      return wanted.contains({0, 0});
    const Term &term = terms[index];
    if (ceilDivide(wanted.low, term.divisor) > floorDivide(wanted.high, term.divisor))
      return false;
    Range products = wanted + (index + 1 < terms.size() ? terms[index + 1].reach : Range{}) * -1;
    Range choices = term.unknown & Range{ceilDivide(products.low, term.coefficient),
                                         floorDivide(products.high, term.coefficient)};
    for (Wide choice = choices.low; choice <= choices.high; ++choice)
      if (--budget <= 0 || search(index + 1, wanted + Range{choice, choice} * -term.coefficient))
        return true;
    return false;
  }

  std::vector<Term> terms;
  Range target;
  bool isImpossible = false;
  int budget = 2000;
};

/// For the iterations in which `b` is later at `level` than `a`.
Collision meetInOrder(const Reach &a, const Reach &b, unsigned level) {
  Equation equation(a, b);
  const auto &stridesA = a.shape.offset.strides, &stridesB = b.shape.offset.strides;
  equation.addShared(a, b, level);
  Range first = counterOf(a, level), second = counterOf(b, level);
  Range later = (second + first * -1) & Range{1, second.high};
  if (stridesA[level] == stridesB[level]) {
    equation.add(-Wide(stridesB[level]), later);
  } else if (stridesA[level] == 0 || stridesB[level] == 0) {
    equation.add(stridesA[level], first & Range{0, second.high - 1});
    equation.add(-Wide(stridesB[level]), second & Range{first.low + 1, second.high});
    equation.add(0, later);
  } else {
    // This lets the later counter leave its range, so a solution proves nothing.
    equation.isExact = false;
    equation.add(Wide(stridesA[level]) - stridesB[level], first);
    equation.add(-Wide(stridesB[level]), later);
  }
  equation.addCounters(a, b, level + 1);
  return equation.solve();
}

} // namespace

Collision meet(const Reach &a, const Reach &b) { return meetWithin(a, b, 0); }

Collision meetWithin(const Reach &a, const Reach &b, unsigned levels) {
  Equation equation(a, b);
  equation.addShared(a, b, levels);
  equation.addCounters(a, b, levels);
  return equation.solve();
}

Collision meetAgainstColumns(const Reach &a, const Reach &b) {
  const auto &strides = a.shape.offset.strides;
  if (a.depth != 2 || b.depth != 2 || strides != b.shape.offset.strides)
    return meet(a, b);
  Equation equation(a, b);
  for (unsigned level : {0, 1}) {
    Range distances = b.shape.box[level] + a.shape.box[level] * -1;
    equation.add(-Wide(strides[level]),
                 distances & (level == 0 ? Range{1, distances.high} : Range{distances.low, -1}));
  }
  return equation.solve();
}

Collision meetAcross(const Reach &a, const Reach &b, unsigned level) {
  Collision meeting = meetInOrder(a, b, level);
  if (&a.shape != &b.shape)
    meeting = std::max(meeting, meetInOrder(b, a, level));
  if (meeting != Collision::Possible || level != 0 || !a.shape.isCertain || !b.shape.isCertain)
    return meeting;
  // Without the order the equation is exact, and if they cannot meet in one iteration it settles
  // it.
  Collision anywhere = meet(a, b);
  if (anywhere != Collision::Certain)
    return anywhere;
  Equation together(a, b);
  together.add(Wide(a.shape.offset.strides[0]) - b.shape.offset.strides[0],
               a.shape.box[0] & b.shape.box[0]);
  together.addCounters(a, b, 1);
  return together.solve() == Collision::Never ? Collision::Certain : Collision::Possible;
}

} // namespace tornado::runtime
