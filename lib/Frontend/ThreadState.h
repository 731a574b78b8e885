// When one thread launches a loop for its team, it gets all the iterations. These functions refuse
// the loops whose program could tell.
#ifndef TORNADO_LIB_FRONTEND_THREADSTATE_H
#define TORNADO_LIB_FRONTEND_THREADSTATE_H

#include "Captures.h"

namespace tornado {

bool tellsThreadsApart(const clang::NamedDecl *declaration);

/// Follows a thread's number through the assignments of the function. `isShared` says whether all
/// threads of a team reach the loop.
void refuseThreadNumbers(const MarkedLoop &marked, bool isShared, const Source &source);

/// Refuses a shared loop that leaves something in a thread's own variable, where the program may
/// rely on which iterations that thread had.
void refuseThreadsShares(const MarkedLoop &marked, const CapturedValue &value,
                         const Source &source);

/// For a variable of which each thread has its own.
void refuseThreadsCount(clang::VarDecl &variable, clang::Stmt *loop);

} // namespace tornado

#endif
