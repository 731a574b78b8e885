// Recognises how a value that iterations share is updated, whether it is a phi or lies in memory.
#ifndef TORNADO_ANALYSIS_ACCUMULATION_H
#define TORNADO_ANALYSIS_ACCUMULATION_H

#include "tornado/Bundle/Bundle.h"

#include <llvm/ADT/SetVector.h>
#include <llvm/IR/Instructions.h>

#include <set>

namespace tornado {

using ValueSet = llvm::SetVector<llvm::Value *>;

/// A value at the start of an iteration and at its end.
struct Update {
  llvm::Value *before, *after;
  /// Whether a use only passes the value on: to the next iteration, out of the loop, or to memory.
  std::function<bool(const llvm::Use &)> isSink;
  /// Whether the values between those two may have such uses too.
  bool isWatched = false;
};

/// Conditions that all hold, each with the truth value that it must have.
using Conditions = std::set<std::pair<llvm::Value *, bool>>;

/// A test for NaN that is joined to the comparison of a minimum or a maximum.
enum class NaNTest {
  None,
  OfCandidate, ///< As in `x > best || isnan(x)`, which keeps the last NaN.
  OfBest,      ///< As in `x > best || isnan(best)`, or `!(best > x || isnan(best))`.
};

/// A place where a minimum or a maximum may take a new value.
struct Improvement {
  llvm::BasicBlock *block;
  /// The candidate and the best so far.
  llvm::Value *candidate, *best;
  /// Under which it is taken, apart from being better.
  Conditions guards;
  /// The selection or the call that takes it, and for a selection, when `candidate ? best` does.
  llvm::Instruction *taker = nullptr;
  std::optional<llvm::CmpInst::Predicate> predicate{};
  NaNTest nanTest = NaNTest::None;
};

struct Accumulation {
  bundle::Operator op;
  /// The values that the update passes through.
  ValueSet chain;
  std::vector<Improvement> improvements;
  /// Selections of other values that depend on comparisons with a minimum or a maximum.
  llvm::SetVector<llvm::SelectInst *> followers;
};

std::optional<Accumulation> matchAccumulation(const Update &update);

/// Keeps the least of several values in dictionary order, as in
/// `if (v < best || (v == best && i > at)) { best = v; at = i; }`.
struct Ranking {
  struct Key {
    llvm::PHINode *phi;
    llvm::Value *candidate;
    bundle::Operator op;
  };
  /// The most significant first.
  std::vector<Key> keys;
  /// They take a new value exactly when a key does.
  std::vector<llvm::PHINode *> followers;
  /// Whether a NaN can be taken, after which the order of the iterations matters.
  bool takesNaN = false;
};

std::optional<Ranking> matchRanking(llvm::ArrayRef<Update> updates);

enum class Logical { All, Any };
/// An integer that serves as a truth value under `&&` or `||`.
std::optional<Logical> matchLogical(const Update &update);

/// `before`, and the phis and selections that may pass it on unchanged.
ValueSet passThroughChain(const Update &update);

/// The uses of such a chain other than to pass its value on.
llvm::SmallVector<llvm::Use *> realUses(const Update &update, const ValueSet &chain);

/// If a variable takes a new value exactly when the extreme does, NaNs and ties apart, and is not
/// read: the predicates of `candidate ? best` for which it does.
std::optional<std::vector<llvm::CmpInst::Predicate>> matchFollower(const Update &update,
                                                                   const Accumulation &extreme);

/// An update of an element in memory, as `a = a + x` or as `if (x < a) a = x`.
std::optional<Accumulation> matchStoredAccumulation(llvm::Instruction &load,
                                                    llvm::StoreInst &store);

inline bool isIdempotent(bundle::Operator op) {
  return op != bundle::Operator::Add && op != bundle::Operator::Mul && op != bundle::Operator::Xor;
}

} // namespace tornado

#endif
