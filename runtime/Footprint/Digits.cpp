#include "Footprint/Digits.h"

using tornado::bundle::maxLoopDepth;
using tornado::bundle::Op;

namespace tornado::runtime {

Digits::Digits(const Footprint &footprint, Evaluator &evaluator)
    : footprint(footprint), evaluator(evaluator) {
  const unsigned depth =
      std::ranges::max(footprint.model.regions, {}, &LoopModel::RegionTraits::depth).depth;
  const std::optional<Range> &trips = footprint.trips[1];
  while (trips && trips->high > 1 && depth + radices.size() < maxLoopDepth) {
    Evaluator::Scope scope(evaluator);
    view({0, trips->high - 1});
    std::optional<Wide> radix = nextRadix();
    if (!radix)
      break;
    radices.push_back(*radix);
  }
}

/// The highest digit stays at level 0, and the others take the last levels, which no loop has.
void Digits::view(Range counter) {
  Evaluator::Weights weights{};
  std::int64_t weight = 1;
  for (unsigned digit = 0; digit < radices.size(); weight *= std::int64_t(radices[digit++])) {
    weights[maxLoopDepth - 1 - digit] = weight;
    evaluator.setCounter(maxLoopDepth - 1 - digit, {0, radices[digit] - 1});
  }
  weights[0] = weight;
  evaluator.setCounter(0, {counter.low / weight, counter.high / weight});
  evaluator.composeFirstCounter(weights);
}

/// The least by which something divides the highest digit. A wrong guess only proves nothing.
std::optional<Wide> Digits::nextRadix() {
  const LoopModel &model = footprint.model;
  std::optional<Wide> least;
  for (Index index = 0; index < model.nodes.size(); ++index) {
    const bundle::Node &node = model.kernel.nodes[index];
    const LoopModel::NodeTraits &traits = model.nodes[index];
    const bool shifts = node.op == Op::LShr || node.op == Op::AShr;
    if ((!shifts && (node.op < Op::UDiv || node.op > Op::SRem)) || traits.counters != 1 ||
        traits.isOpaque || traits.peeks || !model.nodes[node.operands[1]].isUniform())
      continue;
    const Wide stride = evaluator.valueOf(node.operands[0]).strides[0],
               right = evaluator.valueOf(node.operands[1]).range.low,
               divisor = shifts ? Wide(1) << (right & 63) : right;
    if (stride > 0 && divisor > stride && divisor % stride == 0 &&
        divisor / stride <= evaluator.currentBox()[0].high)
      least = std::min(least.value_or(divisor), divisor / stride);
  }
  return least;
}

const std::optional<Shape> &Digits::shapeOf(Index access) {
  auto [entry, isNew] = shapes.try_emplace(access);
  const bundle::Access &described = footprint.model.kernel.accesses[access];
  const LoopModel::NodeTraits &traits = footprint.model.nodes[described.offset];
  if (!isNew || traits.isOpaque || traits.isEstimate || traits.peeks ||
      footprint.model.regions[described.region].depth == 0)
    return entry->second;
  Evaluator::Scope scope(evaluator);
  const Box &own = footprint.shapes[access].box;
  for (unsigned level = 1; level < maxLoopDepth; ++level)
    evaluator.setCounter(level, own[level]);
  view(own[0]);
  Shape shape{true,
              false,
              evaluator.currentBox(),
              evaluator.math().interpret(evaluator.valueOf(described.offset), 64, true),
              {}};
  auto moveDigitsOutward = [&](auto &levels) {
    std::rotate(levels.begin() + 1, levels.end() - radices.size(), levels.end());
  };
  moveDigitsOutward(shape.box);
  moveDigitsOutward(shape.offset.strides);
  return entry->second = shape;
}

bool Digits::separate(Index first, Index second) {
  if (radices.empty() || !shapeOf(first) || !shapeOf(second))
    return false;
  auto reachOf = [&](Index index) -> Reach {
    const bundle::Access &access = footprint.model.kernel.accesses[index];
    return {*shapeOf(index), footprint.arrays[access.array].base, access.size,
            footprint.model.regions[access.region].depth + unsigned(radices.size())};
  };
  for (unsigned digit = 0; digit <= radices.size(); ++digit)
    if (meetAcross(reachOf(first), reachOf(second), digit) != Collision::Never)
      return false;
  return true;
}

} // namespace tornado::runtime
