#include "Host/Protections.h"

#include "Host/Mappings.h"
#include "Support/Files.h"
#include "Support/ForkSafeMutex.h"
#include "Support/Lazy.h"

#include <algorithm>
#include <cstdio>

namespace tornado::runtime {
namespace {

/// The pages that are not private and writable. Allocating leaves their number alone, the first
/// protection of a page changes it, and it takes microseconds to learn.
std::optional<std::size_t> countSpecialPages() {
  std::string text;
  std::size_t all = 0, data = 0;
  if (readFile("/proc/thread-self/statm", SIZE_MAX, text) != 0 ||
      std::sscanf(text.c_str(), "%zu %*u %*u %*u %*u %zu", &all, &data) != 2)
    return std::nullopt;
  return all - data;
}

struct Protections {
  std::optional<std::size_t> specialPages;
  std::vector<ByteRange> ranges;
};

} // namespace

bool mayHaveProtectedPages(ByteRange range) {
  static constinit ForkSafeMutex mutex;
  static constinit Lazy<Protections> latest;
  std::optional<std::size_t> specialPages = countSpecialPages();
  std::lock_guard lock(mutex);
  Protections &known = latest.get([] { return Protections(); });
  if (known.specialPages != specialPages)
    known = {specialPages, protectedMappings()};
  return std::ranges::any_of(known.ranges, [&](ByteRange pages) {
    return pages.begin < range.end && range.begin < pages.end;
  });
}

} // namespace tornado::runtime
