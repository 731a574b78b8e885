#include "Host/PageWatch.h"

#include "Host/Hooks.h"
#include "Host/Mappings.h"
#include "Support/Files.h"
#include "Support/ForkSafeMutex.h"
#include "Support/Lazy.h"
#include "Support/Settings.h"

#include <cstdlib>
#include <set>
#include <span>

#include <linux/userfaultfd.h>
#include <sys/ioctl.h>
#include <sys/syscall.h>

namespace tornado::runtime {
namespace {

/// From <linux/fs.h> and <linux/userfaultfd.h> of Linux 6.7, which older systems lack.
namespace linux67 {

struct Region {
  std::uint64_t start, end, categories;
};
struct ScanRequest {
  std::uint64_t size, flags, start, end, walkEnd, regions, regionCount, mostPages, inverted,
      required, anyOf, returned;
};

constexpr unsigned long scanPagemap = _IOWR('f', 16, ScanRequest);
constexpr std::uint64_t protectMatching = 1 << 0, requireRegistered = 1 << 1;
constexpr std::uint64_t isWritten = 1 << 1, isFile = 1 << 2, isPresent = 1 << 3, isSwapped = 1 << 4;
constexpr std::uint64_t protectsUnpopulated = 1 << 13, liftsProtection = 1 << 15;
constexpr int userModeOnly = 1;

} // namespace linux67

/// The descriptors are never closed, because the program may have closed them and reused their
/// numbers. Another kind of file refuses these requests.
struct Facility {
  Facility() {
    uffdio_api api{UFFD_API, linux67::protectsUnpopulated | linux67::liftsProtection, 0};
    faults = int(syscall(SYS_userfaultfd, O_CLOEXEC | linux67::userModeOnly));
    if (faults >= 0 && ioctl(faults, UFFDIO_API, &api) == 0)
      pagemap = open("/proc/thread-self/pagemap", O_RDONLY | O_CLOEXEC);
    if (faults >= 0 && pagemap < 0)
      close(faults);
  }

  /// In a forked child, the descriptors still lead to the parent's pages.
  bool isUsable() const { return pagemap >= 0 && process == getpid(); }

  int faults = -1, pagemap = -1;
  pid_t process = getpid();
  /// A watch that protected another's page would hide a write from it.
  std::set<ByteRange> taken;
};

constinit ForkSafeMutex takenMutex;

Facility &facility() {
  static constinit Lazy<Facility> instance;
  return instance.get([] { return Facility(); });
}

bool takePages(ByteRange pages) {
  std::set<ByteRange> &taken = facility().taken;
  std::lock_guard lock(takenMutex);
  auto after = taken.lower_bound({pages.end, 0});
  return (after == taken.begin() || std::prev(after)->end <= pages.begin) &&
         taken.insert(pages).second;
}

/// Hardware writes pinned pages past their protection. Pinning one later counts as a write.
bool mayHavePinnedPages() {
  constexpr std::string_view field = "\nVmPin:";
  std::string status;
  std::size_t at = readFile("/proc/thread-self/status", SIZE_MAX, status) == 0 ? status.find(field)
                                                                               : status.npos;
  return at == status.npos || std::strtoull(&status[at + field.size()], nullptr, 10) != 0;
}

void appendPages(std::vector<ByteRange> &ranges, const linux67::Region &region) {
  if (!ranges.empty() && ranges.back().end == region.start)
    ranges.back().end = region.end;
  else
    ranges.push_back({region.start, region.end});
}

} // namespace

bool PageWatch::isAvailable() {
  return settings().watchesPages && !programsHooks().handlesPages && facility().isUsable();
}

std::unique_ptr<PageWatch> PageWatch::over(ByteRange pages, bool hasFile) {
  if (!isAvailable() || !takePages(pages))
    return nullptr;
  std::unique_ptr<PageWatch> watch(new PageWatch(pages, hasFile));
  uffdio_register request{{pages.begin, pages.end - pages.begin}, UFFDIO_REGISTER_MODE_WP, 0};
  return ioctl(facility().faults, UFFDIO_REGISTER, &request) == 0 ? std::move(watch) : nullptr;
}

PageWatch::~PageWatch() {
  Facility &own = facility();
  uffdio_range range{pages.begin, pages.end - pages.begin};
  if (own.isUsable())
    ioctl(own.faults, UFFDIO_UNREGISTER, &range);
  std::lock_guard lock(takenMutex);
  own.taken.erase(pages);
}

PageWatch::Protection PageWatch::scan(ByteRange range, bool protects) const {
  using namespace linux67;
  if (!facility().isUsable())
    return {};
  Protection found;
  std::array<Region, 256> regions;
  ScanRequest request{};
  request.size = sizeof request;
  request.flags = requireRegistered | (protects ? protectMatching : 0);
  request.end = range.end;
  request.regions = reinterpret_cast<std::uintptr_t>(regions.data());
  request.regionCount = regions.size();
  // A file's page that had been written reverts to the file unnoticed when it is dropped.
  request.required = hasFile ? isPresent | isFile : 0;
  request.anyOf = isPresent | isSwapped;
  request.returned = isWritten;
  for (request.start = range.begin; request.start < range.end; request.start = request.walkEnd) {
    int count = ioctl(facility().pagemap, scanPagemap, &request);
    if (count < 0 || request.walkEnd <= request.start)
      return {};
    for (const Region &region : std::span(regions).first(count)) {
      appendPages(found.watched, region);
      if (!(region.categories & isWritten))
        appendPages(found.unwritten, region);
    }
  }
  return found;
}

PageWatch::Protection PageWatch::protect(ByteRange range) {
  Protection made = scan(range, true);
  return mayHavePinnedPages() ? Protection() : made;
}

std::vector<ByteRange> PageWatch::unwritten(ByteRange range) const {
  return scan(range, false).unwritten;
}

// NOLINTNEXTLINE(readability-make-member-function-const): it changes the watch's pages.
void PageWatch::unprotect(ByteRange range) {
  uffdio_writeprotect request{{range.begin, range.end - range.begin}, 0};
  if (facility().isUsable() && contains(pages, range))
    ioctl(facility().faults, UFFDIO_WRITEPROTECT, &request);
}

} // namespace tornado::runtime
