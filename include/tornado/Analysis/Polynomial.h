#ifndef TORNADO_ANALYSIS_POLYNOMIAL_H
#define TORNADO_ANALYSIS_POLYNOMIAL_H

#include "tornado/Analysis/Expressions.h"

namespace tornado {

/// An expression as a sum of products of nodes, as if no arithmetic wrapped. So it serves choices
/// and warnings, while the runtime, which knows the values, gives the proofs.
class Polynomial {
public:
  static Polynomial of(const Expressions &nodes, Index node);

  /// This plus `factor` times `other`.
  Polynomial plus(const Polynomial &other, std::int64_t factor) const;
  /// What multiplies the counter of a level. Nothing if the counter also occurs in another way.
  std::optional<Polynomial> strideAt(const Expressions &nodes, unsigned level) const;

  /// The terms that no counter and no data changes.
  Polynomial uniformPart(const Expressions &nodes) const;
  Polynomial times(const Polynomial &other) const;

  bool operator==(const Polynomial &) const = default;
  bool isZero() const { return terms.empty(); }
  std::optional<std::int64_t> asConstant() const;

private:
  using Memo = std::map<Index, Polynomial>;
  static const Polynomial &of(const Expressions &nodes, Index node, Memo &memo);
  void add(const std::vector<Index> &product, std::uint64_t coefficient);

  std::map<std::vector<Index>, std::uint64_t> terms;
};

} // namespace tornado

#endif
