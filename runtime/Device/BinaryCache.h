#ifndef TORNADO_RUNTIME_DEVICE_BINARYCACHE_H
#define TORNADO_RUNTIME_DEVICE_BINARYCACHE_H

#include <cstdint>
#include <initializer_list>
#include <optional>
#include <string>
#include <string_view>

namespace tornado::runtime {

/// Built programs, or other entries, on disk and shared by any number of processes. A failure is
/// only ever a miss.
class BinaryCache {
public:
  struct Limits {
    std::uint64_t bytes;
    std::size_t entries = SIZE_MAX;
  };

  /// While it lives, others who would make the same entry wait. Where that cannot be arranged, or
  /// takes very long, each makes its own.
  class Claim {
  public:
    Claim(const BinaryCache &cache, const std::string &key);
    ~Claim();
    Claim(const Claim &) = delete;
    Claim &operator=(const Claim &) = delete;

  private:
    int file = -1;
  };

  /// An empty directory name turns the cache off.
  explicit BinaryCache(std::string directory, Limits limits = {256 << 20, SIZE_MAX},
                       std::string suffix = ".kernel")
      : directory(std::move(directory)), suffix(std::move(suffix)), limits(limits) {}

  static std::string keyOf(std::initializer_list<std::string_view> parts);

  std::optional<std::string> load(const std::string &key) const;
  /// Whether `load` is likely to succeed.
  bool has(const std::string &key) const;

  /// Creates the directory, and tells whether storing is likely to work.
  bool prepare() const;

  /// Also removes the entries that were used longest ago, to stay within the limits.
  void store(const std::string &key, std::string_view binary) const;

private:
  std::string pathOf(const std::string &key) const;
  void evict() const;

  std::string directory, suffix;
  Limits limits;
};

} // namespace tornado::runtime

#endif
