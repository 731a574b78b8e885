// Finds the plain loops around a marked one whose iterations may be independent too. Each launch
// proves that, and else leaves the marked loop to its own launches.
#ifndef TORNADO_LIB_FRONTEND_ENCLOSURES_H
#define TORNADO_LIB_FRONTEND_ENCLOSURES_H

#include "Search.h"

namespace tornado {

/// One for each such loop, with the marked one as its `enclosed`. Outer ones come first.
std::vector<MarkedLoop> findEnclosures(const Findings &findings, const Source &source);

/// The loop and those within it, as long as each is all that the one before it does.
std::vector<clang::ForStmt *> enclosingNestOf(clang::Stmt *loop);

} // namespace tornado

#endif
