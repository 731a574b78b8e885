// Finds the marked loops and the lambdas in the user's functions, instantiations included.
#ifndef TORNADO_LIB_FRONTEND_SEARCH_H
#define TORNADO_LIB_FRONTEND_SEARCH_H

#include "Source.h"

namespace tornado {

/// A marked loop in one instantiation of its function.
struct MarkedLoop {
  /// An index into the pragma log.
  unsigned pragma = 0;
  std::optional<unsigned> enclosingPragma;
  clang::FunctionDecl *function = nullptr;
  clang::Stmt *loop = nullptr;
  /// The expression of each of the pragma's clause items.
  std::vector<clang::Expr *> items;
  /// For a fusion: the loops after it, whose bodies join its own.
  std::vector<clang::Stmt *> followers{};
  /// For a fusion of another kind: the marked loop that this plain one stands around.
  const MarkedLoop *enclosed = nullptr;

  bool isFusion() const { return enclosed || !followers.empty(); }
};

/// Where a closure type or a local class is defined.
struct LocalType {
  /// Null at namespace scope.
  const clang::FunctionDecl *function = nullptr;
  /// The lambda, or the declaration statement.
  const clang::Stmt *definition = nullptr;
  bool mayBeConstantEvaluated = false;
};

struct Findings {
  std::vector<MarkedLoop> loops;
  /// The definitions, and whether each may be evaluated at compile time.
  llvm::MapVector<clang::FunctionDecl *, bool> functions;
  llvm::DenseMap<const clang::Decl *, LocalType> localTypes;
};

Findings searchUnit(clang::ASTContext &context, const Source &source);

/// Recognises the statement that a `parallel` pragma was turned into. A kernel's `loop` is its
/// body.
std::optional<MarkedLoop> asMarkedLoop(clang::Stmt *statement);

/// The same for `schedule`. Its `loop` is any statement.
std::optional<MarkedLoop> asSchedule(clang::Stmt *statement);

/// The body of a `for` or a range-for, or null for other statements.
clang::Stmt **bodyOfFor(clang::Stmt *statement);

} // namespace tornado

#endif
