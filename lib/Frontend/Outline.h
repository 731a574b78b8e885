// Emits a marked loop as a function of its own. Its statements are not copied: references to
// outside variables are swapped for parameters, the function is emitted, and the swaps are undone.
#ifndef TORNADO_LIB_FRONTEND_OUTLINE_H
#define TORNADO_LIB_FRONTEND_OUTLINE_H

#include "Captures.h"

namespace tornado {

/// `values` has an entry for each of the glue's objects, with a null type if this instantiation
/// does not use it. Throws Refusal.
Outlined outline(const MarkedLoop &marked, const std::vector<CapturedValue> &values,
                 const std::string &name, clang::Sema &sema, const Source &source,
                 clang::CodeGenerator &generator);

} // namespace tornado

#endif
