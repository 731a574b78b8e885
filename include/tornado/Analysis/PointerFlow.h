// Finds the objects of a file that no other code can reach, by Steensgaard's analysis: what one
// pointer may lead to is one class, and so is what the pointers in a class may lead to.
#ifndef TORNADO_ANALYSIS_POINTERFLOW_H
#define TORNADO_ANALYSIS_POINTERFLOW_H

#include <llvm/ADT/DenseSet.h>
#include <llvm/IR/Module.h>

namespace tornado {

/// Returns variables, and calls that allocate. Without `ownsDefinitions`, the program may replace
/// the module's exported functions.
llvm::DenseSet<const llvm::Value *> findUnescaped(const llvm::Module &module, bool ownsDefinitions);

} // namespace tornado

#endif
