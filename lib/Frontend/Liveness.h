#ifndef TORNADO_LIB_FRONTEND_LIVENESS_H
#define TORNADO_LIB_FRONTEND_LIVENESS_H

#include "Clang.h"

namespace tornado {

/// Whether the function assigns a scalar anew before each read that may follow the loop, as old
/// code does with the counters that all its loops share. Its address must not be taken. The
/// `excused` statements may read it.
bool isOverwrittenAfter(const clang::VarDecl &variable, const clang::Stmt *loop, clang::Stmt *body,
                        llvm::ArrayRef<const clang::Stmt *> excused = {});

/// Whether an iteration may step an integer or a pointer on from where an earlier one has left it,
/// and use it for more than a reduction. The optimiser would compute that as if for one thread.
bool mayCountAcrossIterations(clang::VarDecl &variable, clang::Stmt *loop);

} // namespace tornado

#endif
