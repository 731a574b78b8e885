// Guesses the functions that a call through a pointer may reach. Each guess is tested when the
// program runs, so one too many or too few costs only time.
#ifndef TORNADO_ANALYSIS_CALLTARGETS_H
#define TORNADO_ANALYSIS_CALLTARGETS_H

#include "tornado/Support/Outlined.h"

#include <llvm/ADT/SetVector.h>
#include <llvm/IR/InstrTypes.h>
#include <llvm/IR/Module.h>

#include <map>

namespace tornado {

class CallTargets {
public:
  /// Considers the functions that have this attribute.
  explicit CallTargets(llvm::Module &module, const char *mark = attribute::callTarget);

  /// Those with guards come first. A direct call has its callee, which may be null.
  llvm::SmallVector<llvm::Function *> of(const llvm::CallBase &call) const;

private:
  using Functions = llvm::SmallSetVector<llvm::Function *, 4>;

  /// By their offset from where objects point into a table of virtual functions.
  std::map<std::int64_t, Functions> virtuals;
  Functions others;
};

} // namespace tornado

#endif
