// Preloaded, it makes the files fail that the runtime creates in its cache. Permissions would not
// do, since they do not bind root. FAULTY_DISK is one of:
//
//   read-only  none can be created
//   full       only a part of the contents fits
//   kill       the process is killed when it has written that part
#include <atomic>
#include <cerrno>
#include <csignal>
#include <cstdlib>
#include <string_view>

#include <dlfcn.h>
#include <unistd.h>

namespace {

std::atomic<int> cacheFile = -1;
std::atomic<size_t> bytesLeft = 0;

std::string_view variable(const char *name) {
  const char *value = std::getenv(name);
  return value ? value : "";
}

template <class Function> Function *original(const char *name) {
  return reinterpret_cast<Function *>(dlsym(RTLD_NEXT, name));
}

} // namespace

#pragma GCC visibility push(default)

int mkostemp(char *pattern, int flags) {
  bool isInCache = std::string_view(pattern).starts_with(variable("TORNADO_CACHE_DIR"));
  if (isInCache && variable("FAULTY_DISK") == "read-only") {
    errno = EROFS;
    return -1;
  }
  int file = original<decltype(mkostemp)>("mkostemp")(pattern, flags);
  if (isInCache) {
    bytesLeft = 1000;
    cacheFile = file;
  }
  return file;
}

ssize_t write(int file, const void *bytes, size_t count) {
  if (file == cacheFile && bytesLeft == 0) {
    if (variable("FAULTY_DISK") == "kill")
      raise(SIGKILL);
    cacheFile = -1;
    errno = ENOSPC;
    return -1;
  }
  if (file == cacheFile) {
    count = std::min<size_t>(count, bytesLeft);
    bytesLeft -= count;
  }
  return original<decltype(write)>("write")(file, bytes, count);
}

#pragma GCC visibility pop
