// Which of OpenMP's pragmas guards can follow. The threads of a team share one table of what is on
// the devices, so they need not give their data up where they meet.
#ifndef TORNADO_LIB_FRONTEND_TEAMPRAGMAS_H
#define TORNADO_LIB_FRONTEND_TEAMPRAGMAS_H

#include "Source.h"

namespace tornado {

/// What the pragmas just before a token make of the statement there.
enum class TeamRole {
  Unknown,   ///< Its guard has to come first, and bring everything back.
  AfterWait, ///< It follows a barrier.
  Exclusive, ///< One thread runs it, or one at a time.
  Atomic,    ///< No guard may come between it and its pragma.
  SharedLoop,
  Region,
  /// These only say what the host compiler's own device is to have, if it has one.
  DataRegion,
  AfterMapping,
};

/// `statement` is null at the end of a block.
TeamRole teamRoleAt(unsigned token, clang::Stmt *statement, const Source &source);

/// Whether pragmas that only map data stand before that of the construct at this token.
bool followsOnlyMappings(unsigned token, const Source &source);

} // namespace tornado

#endif
