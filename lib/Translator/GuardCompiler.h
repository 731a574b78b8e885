#ifndef TORNADO_LIB_TRANSLATOR_GUARDCOMPILER_H
#define TORNADO_LIB_TRANSLATOR_GUARDCOMPILER_H

#include "LinkData.h"
#include "tornado/Bundle/Bundle.h"
#include "tornado/CodeGen/Glue.h"
#include "tornado/Transforms/HostLowering.h"

namespace tornado {

struct CompiledGuards {
  /// What glue each point of each function needs.
  std::vector<std::vector<GuardUse>> uses;
  /// In a whole program: the guards that other files bear on.
  std::vector<WaitingGuard> waiting;
  std::vector<GuardedStatement> statements;
  /// Those of the refused loops that have a guard.
  std::set<unsigned> guardedLoops;
};

/// Adds the unit's guarded functions to the bundle. Loops are known by their tokens.
CompiledGuards compileGuards(Unit &unit, HostLowering &lowering, bundle::Bundle &bundle,
                             const std::set<unsigned> &refusedLoops, bool isWholeProgram);

/// Makes such a guard anew, in the module of the whole program.
bundle::Guard finishGuard(const WaitingGuard &waiting, llvm::Module &whole, HostLowering &lowering);

/// The unit's possible signal handlers that only set flags, print constants or end the process.
std::vector<std::string> findHarmlessHandlers(const Unit &unit, HostLowering &lowering);

} // namespace tornado

#endif
