// When one thread launches a loop for its team, it gets all the iterations. These functions refuse
// the loops whose program could tell.
#ifndef TORNADO_LIB_FRONTEND_THREADSTATE_H
#define TORNADO_LIB_FRONTEND_THREADSTATE_H

#include "Captures.h"
#include "ThreadPlaces.h"

namespace tornado {

bool tellsThreadsApart(const clang::NamedDecl *declaration);

/// How a thread's number gets into a loop, through the assignments of its function.
struct ThreadNumbers {
  Declarations variables;
  /// One of those, or a function of OpenMP's, that the loop uses. Null if there is none.
  const clang::ValueDecl *used = nullptr;
  /// Whether the loop gets them only from its own calls of `omp_get_thread_num`.
  bool areAskedWithin = false;
};

/// `isShared` says whether all threads of a team reach the loop.
ThreadNumbers findThreadNumbers(const MarkedLoop &marked, bool isShared, const Source &source);

/// Refuses a shared loop that leaves something in a thread's own variable, where the program may
/// rely on which iterations that thread had.
void refuseThreadsShares(const MarkedLoop &marked, const CapturedValue &value,
                         const Source &source);

/// For a variable of which each thread has its own.
void refuseThreadsCount(clang::VarDecl &variable, clang::Stmt *loop);

} // namespace tornado

#endif
