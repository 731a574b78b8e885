#ifndef TORNADO_RUNTIME_SUPPORT_FILES_H
#define TORNADO_RUNTIME_SUPPORT_FILES_H

#include <array>
#include <cerrno>
#include <string>
#include <string_view>

#include <fcntl.h>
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

/// Returns 0, or else an `errno`.
inline int readFile(const std::string &path, std::size_t mostBytes, std::string &contents) {
  std::array<char, 4096> block{};
  int file = open(path.c_str(), O_RDONLY | O_CLOEXEC);
  int error = file < 0 ? errno : 0;
  while (error == 0) {
    ssize_t count = read(file, block.data(), block.size());
    if (count == 0)
      break;
    if (count > 0)
      contents.append(block.data(), count);
    else if (errno != EINTR)
      error = errno;
    if (contents.size() > mostBytes)
      error = EFBIG;
  }
  if (file >= 0)
    close(file);
  return error;
}

} // namespace tornado::runtime

#endif
