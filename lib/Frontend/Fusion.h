// Finds neighbouring loops that are worth running as one. Each launch proves that it may, and else
// leaves them to run one after the other.
#ifndef TORNADO_LIB_FRONTEND_FUSION_H
#define TORNADO_LIB_FRONTEND_FUSION_H

#include "Captures.h"

namespace tornado {

/// The loops of a nest that have nothing between them, outermost first.
std::vector<clang::ForStmt *> perfectNestOf(clang::Stmt *loop);

/// Runs of loops in one block, with the same heads, that agree on the elements they share.
std::vector<std::vector<const MarkedLoop *>> findNeighbours(const Findings &findings,
                                                            const Source &source);

/// What a fusion uses from outside. Throws Refusal if one of its loops sets a variable for another.
std::vector<CapturedValue> joinCaptures(llvm::ArrayRef<std::vector<CapturedValue>> parts,
                                        clang::Stmt *firstLoop);

} // namespace tornado

#endif
