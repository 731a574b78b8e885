// Where the language leaves the order of operands open, gcc and Clang choose differently.
#ifndef TORNADO_LIB_FRONTEND_EVALUATIONORDER_H
#define TORNADO_LIB_FRONTEND_EVALUATIONORDER_H

#include "Source.h"

namespace tornado {

/// Finds expressions such as `f(next(&seed), next(&seed))`, in which one operand changes what
/// another uses. It goes by the variables that the operands name, and so misses aliases.
class EvaluationOrder {
public:
  /// Null if there is none.
  const clang::Expr *findConflict(clang::Stmt *statement);
  const clang::Expr *findConflict(const clang::FunctionDecl &function);

private:
  /// A variable, or what it points to. A null variable stands for what `this` points to.
  using Location = std::pair<const clang::ValueDecl *, bool>;
  struct Uses {
    std::set<Location> read, written;

    void add(const Uses &other);
    bool disturbs(const Uses &other) const;
  };

  Uses usesOf(clang::Stmt *statement);
  void addCall(const clang::FunctionDecl *callee, llvm::ArrayRef<clang::Expr *> arguments,
               Uses &uses);
  const Uses &summaryOf(const clang::FunctionDecl &function);

  std::map<const clang::FunctionDecl *, Uses> summaries;
  std::map<const clang::FunctionDecl *, const clang::Expr *> conflicts;
  const clang::Expr *conflict = nullptr;
};

} // namespace tornado

#endif
