// Explicit kernels. A kernel's body gets the form of a marked loop, and so its captures, its frame
// and its identity are a loop's.
#ifndef TORNADO_LIB_FRONTEND_KERNELS_H
#define TORNADO_LIB_FRONTEND_KERNELS_H

#include "Source.h"
#include "tornado/Frontend/Unit.h"

namespace tornado {

/// Turns each `kernel` pragma into a `parallel` pragma, or reports why its function can be no
/// kernel.
void markKernels(clang::ASTContext &context, Source &source);

KernelSignature signatureOf(const clang::FunctionDecl &kernel);

} // namespace tornado

#endif
