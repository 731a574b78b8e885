// A construct of OpenMP that stays on the host needs only the data that it touches. Its guard is
// made from what Clang sees, which is the statement without its directive.
#ifndef TORNADO_LIB_FRONTEND_HOSTCONSTRUCTS_H
#define TORNADO_LIB_FRONTEND_HOSTCONSTRUCTS_H

#include "Source.h"

namespace tornado {

/// Whether the threads of the construct at this token reach no bytes but those that its statement
/// would reach alone. They may write fewer of them, since they write to copies.
bool reachesWhatOneThreadWould(unsigned token, clang::Stmt *statement, const Source &source);

} // namespace tornado

#endif
