// Writes into an outlined loop what the data-sharing clauses in it mean, since Clang has ignored
// them. The loop then runs as it would on a team of one thread, unless it needs chunks.
#ifndef TORNADO_LIB_FRONTEND_THREADCOPIES_H
#define TORNADO_LIB_FRONTEND_THREADCOPIES_H

#include "DataSharing.h"
#include "FunctionMaker.h"

namespace tornado {

class ThreadCopies : NodeMaker {
public:
  /// Throws Refusal.
  ThreadCopies(const MarkedLoop &marked, FunctionMaker &maker, clang::Sema &sema,
               const Source &source);

  /// Whether the loop is to run chunk by chunk, inside a parallel one over the team's threads.
  bool needsChunks() const { return !sharings.at(marked.loop).sumsOfExtremes.empty(); }
  /// A block that declares the loop's copies in `function`, and then runs it. `threads` is the
  /// size of the team, if it needs chunks.
  clang::Stmt *wrap(clang::FunctionDecl *function, clang::Expr *threads);

private:
  clang::Stmt *runInChunks(clang::FunctionDecl *function, clang::Expr *threads);
  void wrapInnerLoops(clang::Stmt *statement, clang::FunctionDecl *function);
  clang::Stmt *wrap(clang::Stmt *statement, const DataSharing &sharing,
                    clang::FunctionDecl *function, llvm::StringRef suffix);
  clang::VarDecl *declareCopy(const clang::VarDecl &original, clang::FunctionDecl *function,
                              llvm::StringRef suffix);
  clang::Expr *name(clang::VarDecl *variable);
  clang::Expr *combine(const ClauseReduction &reduction, clang::Expr *value);
  clang::Expr *binary(clang::BinaryOperatorKind kind, clang::Expr *left, clang::Expr *right);

  const MarkedLoop &marked;
  FunctionMaker &maker;
  clang::Sema &sema;
  /// For the loop itself, and for each loop in it.
  llvm::DenseMap<const clang::Stmt *, DataSharing> sharings;
};

} // namespace tornado

#endif
