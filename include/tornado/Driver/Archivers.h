// CMake takes the `tornado-` of a wrapper's name for the prefix of a toolchain. For archives of
// objects that are optimised at link time, it then wants programs such as `tornado-gcc-ar`.
#ifndef TORNADO_DRIVER_ARCHIVERS_H
#define TORNADO_DRIVER_ARCHIVERS_H

#include "tornado/Driver/Words.h"

namespace tornado::driver {

bool isArchiverAlias(std::string_view programName);

/// Runs the host compiler's own tool, and returns its exit status.
int runArchiver(std::string_view programName, const Words &arguments);

} // namespace tornado::driver

#endif
