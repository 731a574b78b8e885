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
  /// Nothing if the path leads to another file, or if the last change is so recent that the next
  /// could get the same time.
  static std::optional<FileStamp> of(const std::string &path, std::uint64_t inode);

  bool isCurrent() const;

private:
  FileStamp(std::string path, std::uint64_t inode, std::chrono::nanoseconds changed)
      : path(std::move(path)), inode(inode), changed(changed) {}

  std::string path;
  std::uint64_t inode;
  std::chrono::nanoseconds changed;
};

} // namespace tornado::runtime

#endif
