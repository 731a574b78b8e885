#ifndef TORNADO_ANALYSIS_EXPRESSIONS_H
#define TORNADO_ANALYSIS_EXPRESSIONS_H

#include "tornado/Bundle/Expression.h"

#include <llvm/ADT/STLFunctionalExtras.h>

#include <map>
#include <optional>
#include <vector>

namespace llvm {
class Instruction;
class Type;
class Value;
} // namespace llvm

namespace tornado {

using bundle::Index;
using bundle::Op;

/// Builds the expressions that the runtime evaluates. Equal expressions get one node.
class Expressions {
public:
  /// What a node depends on.
  struct Traits {
    /// A bit for each level of loop.
    unsigned counters = 0;
    /// On an `Unknown` or a `Peek`.
    bool isOpaque = false;
    /// On a `Peek` or a `Within`, so that the kernel has to check what follows from it.
    bool isEstimate = false;
    unsigned depth = 0;

    bool isUniform() const { return !counters && !isOpaque; }
  };

  /// Gives an unknown value instead of an expression that is too deep to evaluate by recursion.
  Index make(Op op, unsigned bits, std::array<Index, 3> operands, std::int64_t immediate = 0);
  Index leaf(Op op, unsigned bits, std::int64_t immediate);
  Index unary(Op op, unsigned bits, Index operand, std::int64_t immediate = 0);
  Index binary(Op op, Index left, Index right);
  Index constant(std::int64_t value, unsigned bits = 64) { return leaf(Op::Constant, bits, value); }
  Index unknown(unsigned bits) { return leaf(Op::Unknown, bits, unknowns++); }
  Index compare(bundle::Predicate predicate, Index left, Index right);
  Index resize(Index value, unsigned bits, bool isSigned);

  /// The node of an instruction that computes a value from its operands alone, if there is one.
  std::optional<Index> translate(const llvm::Instruction &instruction,
                                 llvm::function_ref<Index(llvm::Value *)> operandNode);
  /// The node of a constant that is a number, or of a `Uniform` call.
  std::optional<Index> translateLeaf(const llvm::Value &value);

  /// Splits off a constant that is added.
  std::pair<Index, std::int64_t> splitConstant(Index node) const;

  const bundle::Node &operator[](Index node) const { return nodes[node]; }
  const Traits &traits(Index node) const { return nodeTraits[node]; }
  std::size_t size() const { return nodes.size(); }

private:
  std::vector<bundle::Node> nodes;
  std::vector<Traits> nodeTraits;
  std::map<bundle::Node, Index> known;
  std::int64_t unknowns = 0;
};

/// For an `llvm::CmpInst::Predicate` of integers.
bundle::Predicate predicateOf(unsigned comparison);

/// The width of a node for a value of this type, or 0 if there can be none.
unsigned nodeBits(const llvm::Type *type);

} // namespace tornado

#endif
