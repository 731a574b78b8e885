// OpenMP and OpenACC give each thread a copy of a reduction's variable, which starts as the
// operator's identity, and combine the copies with the original. That equals the sequential result
// only if the loop does nothing to the variable but accumulate by that operator.
#ifndef TORNADO_LIB_FRONTEND_REDUCTIONS_H
#define TORNADO_LIB_FRONTEND_REDUCTIONS_H

#include "Clang.h"

namespace tornado {

struct ClauseReduction {
  clang::VarDecl *variable = nullptr;
  /// As the clause spells it.
  std::string op;
  /// Each `x = value` here has to become `x = x op value`.
  llvm::SmallVector<clang::BinaryOperator *> assignments;

  bool isLogical() const { return op == "&&" || op == "||"; }
  /// Whether combining it with the identity turns a number into 0 or 1.
  bool makesTruth() const {
    return isLogical() && variable->getType().getNonReferenceType()->isArithmeticType();
  }
};

/// Whether the loop, as it is written, gives a number the result that the clause does.
bool onlyAccumulates(const clang::ValueDecl &variable, llvm::StringRef op, clang::Stmt *loop);

/// Nothing if the result may depend on how the iterations are shared out among threads.
std::optional<ClauseReduction> matchReduction(clang::VarDecl *variable, llvm::StringRef op,
                                              clang::Stmt *loop);

} // namespace tornado

#endif
