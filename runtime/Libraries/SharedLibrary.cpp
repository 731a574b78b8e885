#include "Libraries/SharedLibrary.h"

#include "Device/DriverUse.h"
#include "Device/ProcessState.h"
#include "Footprint/Bounds.h"

#include <dlfcn.h>

namespace tornado::runtime {

SharedLibrary::SharedLibrary(const char *file, const char *release) : file(file) {
  // No thread may be in the library when its destructors run.
  KeptProcessState kept;
  handle = dlopen(file, RTLD_NOW | RTLD_LOCAL);
  if (!handle)
    failure = dlerror();
  else if (void *function = dlsym(handle, release))
    releaseBeforeExit(reinterpret_cast<int (*)()>(function));
}

void SharedLibrary::require() const {
  if (!handle)
    throw Fallback(Fallback::Kind::Surprising,
                   "its library cannot be loaded (" + failure + ") [tornado-device]");
}

void *SharedLibrary::addressOf(const std::string &name) const {
  require();
  if (void *function = dlsym(handle, name.c_str()))
    return function;
  throw Fallback(Fallback::Kind::Surprising, file + (" has no " + name) + " [tornado-device]");
}

} // namespace tornado::runtime
