#include "Footprint/Narrowing.h"

using tornado::bundle::Region;

namespace tornado::runtime {
namespace {

/// A counter that doubles has no more steps in 32 bits.
constexpr Wide mostSteps = 33;

class Narrower {
public:
  Narrower(Footprint &footprint, Evaluator &evaluator, Index loop)
      : footprint(footprint), model(footprint.model), kernel(model.kernel), evaluator(evaluator),
        loop(loop), level(model.regions[loop].depth - 1) {}

  void run() {
    std::optional<Range> steps = footprint.trips[loop];
    if (!steps || steps->high > mostSteps || !findVague(loop))
      return;
    for (Wide step = 0; step < steps->high; ++step) {
      Evaluator::Scope scope(evaluator);
      evaluator.setCounter(level, {step, step});
      visit(loop);
    }
    for (const auto &[access, offset] : offsets)
      if (Value &wide = footprint.shapes[access].offset;
          offset && 2 * widthOf(offset->range) < widthOf(wide.range))
        wide = *offset;
    for (const auto &[region, range] : trips)
      if (range && footprint.trips[region] && footprint.trips[region]->contains(*range))
        footprint.trips[region] = range;
  }

private:
  static Wide widthOf(Range range) { return range.high - range.low; }

  bool findVague(Index region) {
    for (Index access : model.regions[region].accesses)
      if (LoopModel::NodeTraits traits = model.nodes[kernel.accesses[access].offset];
          footprint.shapes[access].isReached && !footprint.shapes[access].offset.isAffine() &&
          !traits.isOpaque && traits.counters >> level & 1)
        offsets.try_emplace(access);
    for (Index child : model.regions[region].children)
      findVague(child);
    return !offsets.empty();
  }

  /// The strides of inner loops may differ from step to step, so they go into the rest.
  Value withoutInnerStrides(Value value) const {
    for (unsigned inner = level; inner < value.strides.size(); ++inner) {
      value.rest = value.rest + evaluator.currentBox()[inner] * value.strides[inner];
      value.step = gcd(value.step, value.strides[inner]);
      value.strides[inner] = 0;
    }
    value.step = value.rest.isSingle() ? 0 : value.step;
    return value;
  }

  void visit(Index region) {
    for (Index access : model.regions[region].accesses)
      if (auto found = offsets.find(access); found != offsets.end()) {
        Value own = withoutInnerStrides(evaluator.math().interpret(
            evaluator.valueOf(kernel.accesses[access].offset), 64, true));
        found->second = found->second ? joined(*found->second, own) : own;
      }
    for (Index child : model.regions[region].children)
      if (Evaluator::Scope scope(evaluator); enter(child))
        visit(child);
  }

  /// A guard may have narrowed the box, so this must not depend on it.
  static Value joined(const Value &a, const Value &b) {
    if (a.strides != b.strides)
      return Value::in(a.range | b.range);
    return {a.range | b.range, a.rest | b.rest, gcd(gcd(a.step, b.step), a.rest.low - b.rest.low),
            a.strides};
  }

  bool enter(Index index) {
    const Region &region = kernel.regions[index];
    if (region.kind >= Region::Kind::Guard)
      return evaluator.assume(region.node, true) != Evaluator::Truth::Never;
    Range own = evaluator.tripsOf(region.node).value_or(Range{0, Wide(1) << 62});
    std::optional<Range> &all = trips[index];
    all = all.value_or(own) | own;
    evaluator.setCounter(model.regions[index].depth - 1, {0, own.high - 1});
    return own.high > 0;
  }

  Footprint &footprint;
  const LoopModel &model;
  const bundle::Kernel &kernel;
  Evaluator &evaluator;
  Index loop;
  unsigned level;
  std::map<Index, std::optional<Value>> offsets;
  std::map<Index, std::optional<Range>> trips;
};

} // namespace

void narrowStepByStep(Footprint &footprint, Evaluator &evaluator, Index loop) {
  Narrower(footprint, evaluator, loop).run();
}

} // namespace tornado::runtime
