#ifndef TORNADO_RUNTIME_HOST_FILESTAMP_H
#define TORNADO_RUNTIME_HOST_FILESTAMP_H

#include <chrono>
#include <cstdint>
#include <optional>
#include <string>

namespace tornado::runtime {

/// Tells whether a regular file has been changed.
class FileStamp {
public:
  using Time = std::chrono::nanoseconds;

  /// By the clock from which files get their times.
  static Time now();
  /// Nothing if the path leads to another file, or if that may have changed since the given time.
  static std::optional<FileStamp> of(const std::string &path, std::uint64_t inode, Time since);

  bool isCurrent() const;

private:
  FileStamp(std::string path, std::uint64_t inode, Time changed)
      : path(std::move(path)), inode(inode), changed(changed) {}

  std::string path;
  std::uint64_t inode;
  Time changed;
};

} // namespace tornado::runtime

#endif
