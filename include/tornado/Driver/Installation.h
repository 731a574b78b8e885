#ifndef TORNADO_DRIVER_INSTALLATION_H
#define TORNADO_DRIVER_INSTALLATION_H

#include "tornado/Driver/Files.h"

namespace tornado::driver {

/// The real path of this program. The rest of Tornado is found from it, so a prefix can be moved.
const fs::path &driverPath();

fs::path translatorPath();
fs::path libraryFolder();
fs::path includeFolder();
fs::path dataFolder();

} // namespace tornado::driver

#endif
