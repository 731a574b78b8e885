#include "Host/FileStamp.h"

#include <ctime>

#include <sys/stat.h>

using namespace std::chrono_literals;

namespace tornado::runtime {
namespace {

std::chrono::nanoseconds durationOf(timespec time) {
  return std::chrono::seconds(time.tv_sec) + std::chrono::nanoseconds(time.tv_nsec);
}

std::optional<std::chrono::nanoseconds> lastChangeOf(const std::string &path, std::uint64_t inode) {
  struct stat status{};
  if (stat(path.c_str(), &status) != 0 || !S_ISREG(status.st_mode) || status.st_ino != inode)
    return std::nullopt;
  return durationOf(status.st_ctim);
}

} // namespace

FileStamp::Time FileStamp::now() {
  timespec time{};
  clock_gettime(CLOCK_REALTIME_COARSE, &time);
  return durationOf(time);
}

std::optional<FileStamp> FileStamp::of(const std::string &path, std::uint64_t inode, Time since) {
  std::optional<Time> changed = lastChangeOf(path, inode);
  // Some file systems keep only every other second.
  if (!changed || since - *changed <= (*changed % 10ms == 0ns ? 2s : 0s))
    return std::nullopt;
  return FileStamp(path, inode, *changed);
}

bool FileStamp::isCurrent() const { return lastChangeOf(path, inode) == changed; }

} // namespace tornado::runtime
