// Lists the arrays that code in other files cannot reach, so that glue can tell the runtime.
#ifndef TORNADO_LIB_FRONTEND_UNESCAPED_H
#define TORNADO_LIB_FRONTEND_UNESCAPED_H

#include "Search.h"
#include "tornado/Frontend/Unit.h"

namespace tornado {

/// Comes after the unit's globals have been listed.
void listUnescaped(clang::CodeGenerator &generator, const Source &source, const Findings &findings,
                   Unit &unit);

} // namespace tornado

#endif
