#ifndef TORNADO_FRONTEND_CLANGHEADERS_H
#define TORNADO_FRONTEND_CLANGHEADERS_H

#include <string>

namespace tornado {

/// Clang's resource folder, wherever its library was loaded from. Empty if that has no headers.
const std::string &clangResourceFolder();

} // namespace tornado

#endif
