#ifndef TORNADO_RUNTIME_SUPPORT_FILES_H
#define TORNADO_RUNTIME_SUPPORT_FILES_H

#include <cerrno>
#include <string_view>

#include <unistd.h>

namespace tornado::runtime {

/// Returns false, with errno set, if not everything could be written.
inline bool writeAll(int descriptor, std::string_view bytes) {
  while (!bytes.empty()) {
    ssize_t written = ::write(descriptor, bytes.data(), bytes.size());
    if (written >= 0)
      bytes.remove_prefix(written);
    else if (errno != EINTR)
      return false;
  }
  return true;
}

} // namespace tornado::runtime

#endif
