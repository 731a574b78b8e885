#ifndef TORNADO_LIB_TRANSFORMS_EXCHANGE_H
#define TORNADO_LIB_TRANSFORMS_EXCHANGE_H

#include "Passes.h"

namespace tornado {

/// Functions that call each other, as copies that leave their arguments and results in one block.
struct Exchanging {
  /// It has the type of the first of the functions, and makes one call of the first body.
  llvm::Function *entry = nullptr;
  /// They return nothing, and each passes its own arguments on to the others unchanged.
  llvm::SmallVector<llvm::Function *> bodies;
};

Exchanging passThroughExchange(llvm::ArrayRef<llvm::Function *> functions, Simplifier &simplifier);

} // namespace tornado

#endif
