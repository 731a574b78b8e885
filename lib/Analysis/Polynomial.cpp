#include "tornado/Analysis/Polynomial.h"

#include <algorithm>

namespace tornado {

constexpr std::size_t maxTerms = 64;

Polynomial Polynomial::of(const Expressions &nodes, Index node) {
  Memo memo;
  return of(nodes, node, memo);
}

const Polynomial &Polynomial::of(const Expressions &nodes, Index index, Memo &memo) {
  if (auto found = memo.find(index); found != memo.end())
    return found->second;
  const bundle::Node &node = nodes[index];
  auto operand = [&](unsigned which) -> auto & { return of(nodes, node.operands[which], memo); };
  Polynomial result;
  std::optional<std::int64_t> shift = node.op == Op::Shl ? operand(1).asConstant() : std::nullopt;
  if (node.op == Op::Constant)
    result.add({}, node.immediate);
  else if (node.op == Op::Add || node.op == Op::Sub)
    result = operand(0).plus(operand(1), node.op == Op::Add ? 1 : -1);
  else if (node.op == Op::Mul && operand(0).terms.size() * operand(1).terms.size() <= maxTerms)
    result = operand(0).times(operand(1));
  else if (shift && *shift >= 0 && *shift < 32)
    result = result.plus(operand(0), std::int64_t(1) << *shift);
  else if (node.op == Op::SExt || node.op == Op::ZExt || node.op == Op::Within ||
           (node.op == Op::Trunc && node.bits >= 32))
    result = operand(0);
  else
    result.add({index}, 1);
  return memo[index] = result;
}

void Polynomial::add(const std::vector<Index> &product, std::uint64_t coefficient) {
  std::uint64_t &sum = terms[product];
  sum += coefficient;
  if (sum == 0)
    terms.erase(product);
}

Polynomial Polynomial::plus(const Polynomial &other, std::int64_t factor) const {
  Polynomial sum = *this;
  for (const auto &[product, coefficient] : other.terms)
    sum.add(product, coefficient * factor);
  return sum;
}

Polynomial Polynomial::times(const Polynomial &other) const {
  Polynomial result;
  for (const auto &[left, leftCoefficient] : terms)
    for (const auto &[right, rightCoefficient] : other.terms) {
      std::vector<Index> product;
      std::ranges::merge(left, right, std::back_inserter(product));
      product.resize(std::min(product.size(), maxTerms));
      result.add(product, leftCoefficient * rightCoefficient);
    }
  return result;
}

std::optional<Polynomial> Polynomial::strideAt(const Expressions &nodes, unsigned level) const {
  auto varies = [&](Index node) {
    return (nodes.traits(node).counters >> level & 1) || nodes.traits(node).isOpaque;
  };
  Polynomial stride;
  for (const auto &[product, coefficient] : terms) {
    auto factor = std::ranges::find_if(product, varies);
    if (factor == product.end())
      continue;
    if (nodes[*factor].op != Op::Counter || std::any_of(factor + 1, product.end(), varies))
      return std::nullopt;
    std::vector<Index> rest = product;
    rest.erase(rest.begin() + (factor - product.begin()));
    stride.add(rest, coefficient);
  }
  return stride;
}

Polynomial Polynomial::uniformPart(const Expressions &nodes) const {
  Polynomial part = *this;
  std::erase_if(part.terms, [&](const auto &term) {
    return std::ranges::any_of(term.first,
                               [&](Index node) { return !nodes.traits(node).isUniform(); });
  });
  return part;
}

std::optional<std::int64_t> Polynomial::asConstant() const {
  if (terms.empty())
    return 0;
  if (terms.size() > 1 || !terms.begin()->first.empty())
    return std::nullopt;
  return terms.begin()->second;
}

} // namespace tornado
