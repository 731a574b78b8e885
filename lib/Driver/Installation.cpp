#include "tornado/Driver/Installation.h"

namespace tornado::driver {

const fs::path &driverPath() {
  static const fs::path path = fs::read_symlink("/proc/self/exe");
  return path;
}

static fs::path prefix() { return driverPath().parent_path().parent_path(); }

fs::path translatorPath() { return prefix() / "libexec/tornado/tornado-translator"; }
fs::path includeFolder() { return prefix() / "include"; }
fs::path dataFolder() { return prefix() / "share/tornado"; }
fs::path libraryFolder() { return prefix() / "lib"; }

} // namespace tornado::driver
