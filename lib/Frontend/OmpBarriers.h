// `omp barrier` is no statement to Clang, which ignores OpenMP. This puts a marker in its place.
#ifndef TORNADO_LIB_FRONTEND_OMPBARRIERS_H
#define TORNADO_LIB_FRONTEND_OMPBARRIERS_H

#include "Search.h"

namespace tornado {

/// Whether each barrier in the code, and in its lambdas, stands where it can get a marker.
bool barriersStandInBlocks(clang::Stmt *code, const Source &source);

/// Has `replace` swap each block that holds barriers for one with markers. Leaves lambdas alone.
void markBarriers(clang::Stmt *&code, clang::ASTContext &context, const Source &source,
                  llvm::function_ref<void(clang::Stmt *&, clang::Stmt *)> replace);

} // namespace tornado

#endif
