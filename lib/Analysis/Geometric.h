// Counters that double or halve, as those of transforms and of reductions by a tree do.
#ifndef TORNADO_LIB_ANALYSIS_GEOMETRIC_H
#define TORNADO_LIB_ANALYSIS_GEOMETRIC_H

#include "tornado/Analysis/Expressions.h"

#include <llvm/Analysis/LoopInfo.h>

namespace tornado {

/// Each iteration applies `op` with two to the power of `shift`.
struct Geometric {
  llvm::Value *start;
  Op op;
  unsigned shift;

  static std::optional<Geometric> of(llvm::PHINode &phi, const llvm::Loop &loop);
  Index valueAt(Expressions &nodes, Index first, Index iteration) const;
};

/// How often a loop with such a counter reaches its test at most, or an unknown value.
Index mostGeometricTests(const llvm::Loop &loop, Expressions &nodes,
                         llvm::function_ref<Index(llvm::Value *)> nodeOf);

} // namespace tornado

#endif
