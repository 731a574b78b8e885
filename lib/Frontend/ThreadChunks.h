// `reduction(+)` of a running maximum or minimum adds up the extremes of the threads' own chunks of
// the loop. A kernel gets the same value by taking the chunks as its outermost loop.
#ifndef TORNADO_LIB_FRONTEND_THREADCHUNKS_H
#define TORNADO_LIB_FRONTEND_THREADCHUNKS_H

#include "Directives.h"
#include "FunctionMaker.h"

namespace tornado {

/// How the glue asks for the number of chunks.
constexpr const char *threadsOfTeam = "tornado_omp_get_num_threads()";

/// Whether each thread of the team that reaches it gets one chunk, whose bounds follow from the
/// loop's head.
bool hasOneChunkForEachThread(const Directive &directive, clang::Stmt *loop);

class ThreadChunks : NodeMaker {
public:
  /// For a loop that has such chunks. `threads` is their number, as a `long`.
  ThreadChunks(clang::ForStmt &loop, clang::Expr *threads, FunctionMaker &maker, clang::Sema &sema)
      : NodeMaker(loop.getSourceRange(), sema.Context), loop(loop), threads(threads), maker(maker),
        sema(sema) {}

  /// Confines the loop to one chunk, and returns a parallel loop that runs `work` for each.
  clang::Stmt *forEach(clang::Stmt *work, clang::FunctionDecl *function);

private:
  void confineTo(clang::Expr *thread);
  clang::Expr *convertTo(clang::QualType type, clang::Expr *number);
  clang::Expr *binary(clang::BinaryOperatorKind kind, clang::Expr *left, clang::Expr *right);
  clang::Expr *choose(clang::Expr *condition, clang::Expr *ifTrue, clang::Expr *ifFalse);

  clang::ForStmt &loop;
  clang::Expr *threads;
  FunctionMaker &maker;
  clang::Sema &sema;
};

} // namespace tornado

#endif
