#include "Footprint/LinearForm.h"

using tornado::bundle::Node;
using tornado::bundle::Op;
using tornado::bundle::Predicate;

namespace tornado::runtime {
namespace {

/// Keeps the products of factors and values far from overflow.
constexpr Wide largestFactor = Wide(1) << 30;

struct FormFinder {
  Evaluator &evaluator;
  const std::vector<Node> &nodes;
  bool seesThroughCasts;
  LinearForm form{};
  /// Nodes are shared, so a walk could take exponential time.
  int budget = 256;

  void add(Index index, Wide factor) {
    Value value = evaluator.valueOf(index);
    if (value.isAffine())
      form.affine = evaluator.math().add(form.affine, evaluator.math().scale(value, factor));
    else if (--budget < 0 || !addOperands(nodes[index], factor))
      form.terms[index] += factor;
  }

  bool addMultiple(Index index, Wide factor, Wide multiple) {
    if (magnitude(multiple) > largestFactor || magnitude(factor * multiple) > largestFactor)
      return false;
    add(index, factor * multiple);
    return true;
  }

  bool addOperands(const Node &node, Wide factor) {
    auto [left, right, unused] = node.operands;
    switch (node.op) {
    case Op::Add:
    case Op::Sub:
      add(left, factor);
      add(right, node.op == Op::Add ? factor : -factor);
      return true;
    case Op::Mul:
      if (evaluator.valueOf(left).isConstant())
        std::swap(left, right);
      return evaluator.valueOf(right).isConstant() &&
             addMultiple(left, factor, evaluator.valueOf(right).range.low);
    case Op::Shl: {
      Range amount = evaluator.valueOf(right).range;
      return amount.isSingle() && Range{0, node.bits - 2}.contains(amount) &&
             addMultiple(left, factor, Wide(1) << int(amount.low));
    }
    case Op::SExt:
    case Op::ZExt:
    case Op::Trunc:
      return seesThroughCasts && std::min(node.bits, nodes[left].bits) >= 32 &&
             addMultiple(left, factor, 1);
    case Op::Within:
      return addMultiple(left, factor, 1);
    default:
      return false;
    }
  }

  LinearForm finish() {
    std::erase_if(form.terms, [](const auto &term) { return term.second == 0; });
    return std::move(form);
  }
};

/// If `start` plus this distance wraps round, the bound only comes out lower.
std::optional<Wide> mostDistance(Evaluator &evaluator, const std::vector<Node> &nodes, Index start,
                                 Index bound, Op minimum) {
  if (const Node &node = nodes[bound]; node.op == minimum) {
    std::optional<Wide> distance = mostDistance(evaluator, nodes, start, node.operands[0], minimum);
    return distance ? distance : mostDistance(evaluator, nodes, start, node.operands[1], minimum);
  }
  FormFinder finder{evaluator, nodes, /*seesThroughCasts=*/false};
  finder.add(bound, 1);
  finder.add(start, -1);
  LinearForm distance = finder.finish();
  if (!distance.terms.empty() || nodes[bound].bits < 32 ||
      !Range{0, largestFactor}.contains(distance.affine.range))
    return std::nullopt;
  return distance.affine.range.high;
}

} // namespace

LinearForm linearFormOf(Evaluator &evaluator, const std::vector<Node> &nodes, Index node,
                        bool seesThroughCasts) {
  FormFinder finder{evaluator, nodes, seesThroughCasts};
  finder.add(node, 1);
  return finder.finish();
}

std::optional<Wide> mostTripsInBlock(Evaluator &evaluator, const std::vector<Node> &nodes,
                                     const Node &trips) {
  auto [start, bound, increment] = trips.operands;
  Predicate predicate = bundle::LoopTest::unpack(trips.immediate).predicate;
  Range step = evaluator.valueOf(increment).range;
  if (step.low <= 0 || (predicate != Predicate::Slt && predicate != Predicate::Ult))
    return std::nullopt;
  std::optional<Wide> distance = mostDistance(evaluator, nodes, start, bound,
                                              predicate == Predicate::Slt ? Op::SMin : Op::UMin);
  return distance ? std::optional(ceilDivide(*distance, step.low)) : std::nullopt;
}

} // namespace tornado::runtime
