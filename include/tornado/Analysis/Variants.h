// Other ways to run a loop than one iteration at a time. The runtime checks that they apply.
#ifndef TORNADO_ANALYSIS_VARIANTS_H
#define TORNADO_ANALYSIS_VARIANTS_H

#include "tornado/Analysis/LoopCode.h"

#include <llvm/ADT/DenseSet.h>

namespace tornado {

/// A contraction in parts. Counters 0, 1 and 2 are the row, the column and the step. The slots are
/// the carried values, and then the inputs.
struct TileParts {
  llvm::Function *start = nullptr, *step = nullptr, *end = nullptr;
  std::vector<llvm::Function *> inputs;
  std::vector<llvm::Type *> slots;
};

/// The scratch array that an access goes to in the phased variant.
std::optional<Index> scratchOf(const bundle::Kernel &kernel, const llvm::Instruction &access);

using LaneValues = llvm::DenseSet<const llvm::Value *>;

/// For the body of the whole nest: the values that differ between neighbours in its innermost
/// loop. Nothing unless all neighbours take the same branches.
std::optional<LaneValues> findLaneValues(const LoopCode &code, llvm::Function &body);

/// For a crew's body: the values that differ between a member's lanes, unless a branch does.
std::optional<LaneValues> findMemberValues(llvm::Function &body);

} // namespace tornado

#endif
