#ifndef TORNADO_RUNTIME_DEVICE_BINARYCACHE_H
#define TORNADO_RUNTIME_DEVICE_BINARYCACHE_H

#include <cstdint>
#include <initializer_list>
#include <optional>
#include <string>
#include <string_view>

namespace tornado::runtime {

/// Built programs on disk, shared by any number of processes. A failure is only ever a miss.
class BinaryCache {
public:
  /// An empty directory name turns the cache off.
  explicit BinaryCache(std::string directory, std::uint64_t byteLimit = 256 << 20)
      : directory(std::move(directory)), byteLimit(byteLimit) {}

  static std::string keyOf(std::initializer_list<std::string_view> parts);

  std::optional<std::string> load(const std::string &key) const;

  /// Creates the directory, and tells whether storing is likely to work.
  bool prepare() const;

  /// Also removes the entries that were used longest ago, to stay within the limit.
  void store(const std::string &key, std::string_view binary) const;

private:
  std::string pathOf(const std::string &key) const;
  void evict() const;

  std::string directory;
  std::uint64_t byteLimit;
};

} // namespace tornado::runtime

#endif
