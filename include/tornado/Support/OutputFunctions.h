// The functions of the C and C++ libraries that print, by their symbols.
#ifndef TORNADO_SUPPORT_OUTPUTFUNCTIONS_H
#define TORNADO_SUPPORT_OUTPUTFUNCTIONS_H

#include <string_view>

namespace tornado {

bool isOutputFunction(std::string_view symbol);

/// Whether its library exports it, and it writes nothing but its stream.
bool canBeLogged(std::string_view symbol);

} // namespace tornado

#endif
