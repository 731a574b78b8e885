// OpenMP lets one thread take all iterations of a loop whose schedule is not fixed. Such a loop may
// then keep partial results or scratch data in places for each thread, and use only the first's.
#ifndef TORNADO_LIB_FRONTEND_THREADPLACES_H
#define TORNADO_LIB_FRONTEND_THREADPLACES_H

#include "Search.h"

namespace tornado {

using Declarations = llvm::SmallPtrSet<const clang::ValueDecl *, 4>;

/// Whether the loop uses the variables that depend on a thread's number, and that number, only to
/// choose places that it writes.
bool onlyChoosesPlaces(const MarkedLoop &marked, const Declarations &numbered,
                       const Source &source);

/// Whether a `threadprivate` variable is an array that this loop writes, and nothing else names.
bool isScratchOfLoop(const clang::NamedDecl &variable, const MarkedLoop &marked,
                     const Source &source);

/// Whether no other file can name a static variable, and this one does so only in `code`.
bool isNamedOnlyIn(const clang::VarDecl &variable, const clang::Stmt *code, const Source &source);

/// Whether the program may count on which iterations each thread gets.
bool hasFixedShares(const MarkedLoop &marked, const Source &source);

bool asksForThreadNumber(const clang::Stmt *statement);

} // namespace tornado

#endif
