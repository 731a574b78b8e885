// The C and C++ libraries keep no pointer of the program's, but through a few calls. So the types
// in a declaration tell what a function can reach.
#ifndef TORNADO_LIB_FRONTEND_LIBRARYRULE_H
#define TORNADO_LIB_FRONTEND_LIBRARYRULE_H

#include "Source.h"

namespace tornado {

/// Gives `attribute::standard` to the libraries' functions, and `attribute::library` to those for
/// which the rule holds. Marks the loads of tables of virtual functions.
void describeLibrary(clang::CodeGenerator &generator, const Source &source);

} // namespace tornado

#endif
