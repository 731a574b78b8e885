#ifndef TORNADO_LIB_FRONTEND_LIVENESS_H
#define TORNADO_LIB_FRONTEND_LIVENESS_H

#include "Clang.h"

namespace tornado {

/// Whether the function assigns a scalar anew before each read that may follow the loop, as old
/// code does with the counters that all its loops share. Its address must not be taken.
bool isOverwrittenAfter(const clang::VarDecl &variable, const clang::Stmt *loop, clang::Stmt *body);

} // namespace tornado

#endif
