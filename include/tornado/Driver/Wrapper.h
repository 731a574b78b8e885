#ifndef TORNADO_DRIVER_WRAPPER_H
#define TORNADO_DRIVER_WRAPPER_H

#include "tornado/Driver/Compilation.h"

namespace tornado::driver {

/// Does what the host compiler would do with the command, with marked loops offloaded. Returns the
/// status to exit with.
int runWrapper(Compilation &compilation);

} // namespace tornado::driver

#endif
