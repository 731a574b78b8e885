#ifndef TORNADO_LIB_CODEGEN_MACROPINS_H
#define TORNADO_LIB_CODEGEN_MACROPINS_H

#include "tornado/Frontend/Tokens.h"

namespace tornado {

/// Directives that keep a later build from giving the host code other macros than the kernels had.
std::string pinMacros(const TokenStream &stream);

} // namespace tornado

#endif
