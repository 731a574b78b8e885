// Kernels and guards find fields where Clang puts them. These functions have the host compiler
// confirm those places.
#ifndef TORNADO_LIB_FRONTEND_LAYOUTS_H
#define TORNADO_LIB_FRONTEND_LAYOUTS_H

#include "Source.h"
#include "Types.h"
#include "tornado/Frontend/Unit.h"

namespace tornado {

/// Adds the types whose bytes or sizes the code looks at, other than through their own fields.
void collectExposedTags(clang::Stmt *code, TagSet &tags);

/// What the end of the file can ask the host compiler about a type, or nothing if there is no need.
/// Throws Refusal for a type that cannot be named there, unless the ABI leaves it only one layout.
std::optional<Assumption> assumeLayout(const clang::TagDecl &tag, const Source &source);

} // namespace tornado

#endif
