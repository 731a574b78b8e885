// The C and C++ libraries keep no pointer of the program's, but through a few calls. So the types
// in a declaration tell what a function can reach.
#ifndef TORNADO_LIB_FRONTEND_LIBRARYRULE_H
#define TORNADO_LIB_FRONTEND_LIBRARYRULE_H

#include "Source.h"

namespace tornado {

/// Gives `attribute::library` to the module's functions for which the rule holds, and marks the
/// loads of tables of virtual functions.
void describeLibrary(clang::CodeGenerator &generator, const Source &source);

} // namespace tornado

#endif
