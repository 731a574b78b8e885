// Names the data of a variable, for a hand-written kernel that takes the place of a loop's own.
#ifndef TORNADO_LIB_FRONTEND_NAMEDDATA_H
#define TORNADO_LIB_FRONTEND_NAMEDDATA_H

#include "Clang.h"
#include "tornado/Frontend/Unit.h"

namespace tornado {

/// The variable, and the members of the structure that it is or points to. Those of `this`, which
/// has no name, keep their own.
std::vector<NamedData> nameDataOf(const std::string &name, clang::QualType type,
                                  const clang::ASTContext &context);

} // namespace tornado

#endif
