#ifndef TORNADO_LIB_TRANSLATOR_DEFINITIONS_H
#define TORNADO_LIB_TRANSLATOR_DEFINITIONS_H

#include <llvm/IR/Function.h>

namespace tornado {

/// Leaves a declaration of the function, and of each alias, such as a constructor's second name.
void dropDefinition(llvm::Function &function);

} // namespace tornado

#endif
