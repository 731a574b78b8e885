// Runs the translator on one source file, apart from any build.
#ifndef TORNADO_TOOLS_SINGLESOURCE_H
#define TORNADO_TOOLS_SINGLESOURCE_H

#include "tornado/Driver/Compilation.h"

#include <functional>

namespace tornado::driver {

/// Calls `use` in the folder where the file is compiled, and returns its result. The command comes
/// from the compile database in `buildFolder`, unless that is empty, and from `flags`.
int withCompilationOf(const std::string &source, const std::string &buildFolder, const Words &flags,
                      const std::function<int(Compilation &, const Input &)> &use);

/// Prints the diagnostics. Returns the translator's output, unless the source has an error.
std::optional<std::string> translateAlone(Compilation &compilation, const Input &source,
                                          const std::string &emit, const Words &extra);

} // namespace tornado::driver

#endif
