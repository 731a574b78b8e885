// What the program's own code may call, as its dynamic symbols tell.
#ifndef TORNADO_RUNTIME_HOST_IMPORTS_H
#define TORNADO_RUNTIME_HOST_IMPORTS_H

#include <initializer_list>
#include <string_view>

namespace tornado::runtime {

/// Whether a name among the executable's dynamic symbols is this one, or ends with it.
bool executableMentions(const char *symbol);

/// The same for any of several names, in the executable or its libraries. The libraries that define
/// these facilities do not count.
bool programMentions(std::initializer_list<std::string_view> symbols);

/// The same for exactly these names, and only where they are used. It takes longer.
bool programImports(std::initializer_list<std::string_view> symbols);

/// Whether it is a library that defines such facilities. One that is missed only makes the runtime
/// more careful.
bool isFacility(std::string_view path);

} // namespace tornado::runtime

#endif
