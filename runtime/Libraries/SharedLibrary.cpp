#include "Libraries/SharedLibrary.h"

#include "Device/ProcessState.h"
#include "Footprint/Bounds.h"

#include <dlfcn.h>

namespace tornado::runtime {

SharedLibrary::SharedLibrary(const char *file) : file(file) {
  // Its destructors release kernels, so no thread may be in the driver when they run.
  CompilerGuard guard;
  handle = dlopen(file, RTLD_NOW | RTLD_LOCAL);
  if (!handle)
    failure = dlerror();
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
