// Clang compiles a function without its OpenMP. Within a file, the frontend checks what that
// means to a kernel. Between files there is only the IR, on which the frontend has left attributes.
#ifndef TORNADO_LIB_TRANSLATOR_THREADEDFUNCTIONS_H
#define TORNADO_LIB_TRANSLATOR_THREADEDFUNCTIONS_H

#include <llvm/IR/Module.h>

namespace tornado {

/// Deletes the bodies of the functions that no kernel may run, and leaves the cause for a refusal.
void withholdThreadedFunctions(llvm::Module &program);

} // namespace tornado

#endif
