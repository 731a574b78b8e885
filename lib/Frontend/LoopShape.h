// Questions about the statements of a marked loop that are easier to answer in the AST than in IR.
#ifndef TORNADO_LIB_FRONTEND_LOOPSHAPE_H
#define TORNADO_LIB_FRONTEND_LOOPSHAPE_H

#include "Search.h"

namespace tornado {

/// The operand of an injected `(void)(operand)`.
clang::Expr *operandOfItem(clang::Expr *item);

/// Reports clauses that parse and make no sense.
void checkClauses(const MarkedLoop &marked, clang::ASTContext &context, const Source &source);

/// Throws Refusal if control can enter or leave the loop other than through its head.
void refuseJumps(const MarkedLoop &marked, const Source &source);

/// The loop itself, and the loops in it that `collapse` or a pragma says are independent too.
std::vector<clang::Stmt *> independentLoops(const MarkedLoop &marked, clang::ASTContext &context,
                                            const Source &source);

/// An expression without effects that is false if the loop has no iteration, or else empty.
std::string entryTest(const MarkedLoop &marked, clang::ASTContext &context, const Source &source);

/// The loops that a pragma speaks of. They are fewer than `count` if its clause is wrong.
std::vector<clang::Stmt *> collapsedLoops(clang::Stmt *loop, std::int64_t count);

} // namespace tornado

#endif
