// Expresses the values in a host statement by what is known before it runs.
#ifndef TORNADO_LIB_ANALYSIS_ENTRYVALUES_H
#define TORNADO_LIB_ANALYSIS_ENTRYVALUES_H

#include "tornado/Analysis/HostEffects.h"

#include <llvm/Analysis/ScalarEvolution.h>

namespace tornado {

/// The numbers `start + stride * k`, for each repeat's `k` below its count.
struct Strided {
  Index start = bundle::none;
  std::vector<bundle::Effect::Repeat> repeats{};
  /// The loops that the repeats stand for, if the value takes each of the numbers.
  std::optional<std::set<const llvm::Loop *>> exactFor = std::set<const llvm::Loop *>();
  /// True when a narrow value wraps round, and so leaves the pattern.
  Index wraps = bundle::none;
};

class EntryValues {
public:
  EntryValues(const llvm::DataLayout &layout, const GlobalNames &names, LoopAnalyses analyses)
      : layout(layout), names(names), analyses(analyses) {}

  /// `none` unless it is the same throughout the statement. Instructions come in order to `define`.
  Index nodeOf(llvm::Value *value);
  /// A load is taken to give what memory holds before the statement.
  Index define(llvm::Instruction &instruction);

  /// All values that an address or an integer has in a block.
  std::optional<Strided> stridesOf(llvm::Value *value, llvm::BasicBlock *block);
  /// The same for an address's distance from `base`, from which it is derived.
  std::optional<Strided> offsetsOf(llvm::Value *address, llvm::Value *base,
                                   llvm::BasicBlock *block);
  Index highest(const Strided &values) { return extreme(values, Op::SMax); }

  /// For conditions, of which `none` is no condition.
  Index both(Index a, Index b) { return join(Op::And, a, b); }

  Expressions nodes;
  /// By the `immediate` of their nodes.
  std::vector<const llvm::GlobalValue *> globals;

private:
  Index addressOf(llvm::GEPOperator &address);
  Index nodeOf(const llvm::SCEV *expression);
  std::optional<Strided> describe(const llvm::SCEV *expression, llvm::BasicBlock *block);
  std::optional<Strided> describeShape(const llvm::SCEV *expression, llvm::BasicBlock *block);
  std::optional<Strided> describeRecurrence(const llvm::SCEVAddRecExpr &recurrence,
                                            llvm::BasicBlock *block);
  std::optional<Strided> describeExtension(const llvm::SCEV *narrow, bool isSigned,
                                           llvm::BasicBlock *block);
  Index extreme(const Strided &values, Op which);
  Index join(Op op, Index a, Index b);

  const llvm::DataLayout &layout;
  const GlobalNames &names;
  LoopAnalyses analyses;
  llvm::DenseMap<llvm::Value *, Index> known;
};

} // namespace tornado

#endif
