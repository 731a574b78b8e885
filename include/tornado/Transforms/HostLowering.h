#ifndef TORNADO_TRANSFORMS_HOSTLOWERING_H
#define TORNADO_TRANSFORMS_HOSTLOWERING_H

#include "tornado/Analysis/CallTargets.h"
#include "tornado/Analysis/HostEffects.h"

#include <llvm/ADT/MapVector.h>

#include <memory>

namespace tornado {

class Simplifier;

/// Takes the outlined statements of one module to their effects. It works on copies of their
/// callees, and must be done before kernels are lowered, which cuts paths out of the originals.
class HostLowering {
public:
  HostLowering(llvm::Module &module, GlobalNames globals);
  ~HostLowering();

  /// Erases the function.
  HostEffects lower(llvm::Function &statement, const std::vector<OutlinedObject> &objects);
  /// Whether a signal handler touches nothing that a device can have, but for volatile or atomic
  /// scalars.
  bool onlySetsFlags(llvm::Function &handler);

private:
  void keepResults(llvm::Function &statement, const std::vector<OutlinedObject> &objects);
  void flatten(llvm::Function &function);
  /// Null if calls of it have to stay.
  llvm::Function *flatCopyOf(llvm::Function &callee);

  GlobalNames globals;
  CallTargets targets;
  std::unique_ptr<Simplifier> simplifier;
  llvm::MapVector<llvm::Function *, llvm::Function *> flatCopies;
};

} // namespace tornado

#endif
