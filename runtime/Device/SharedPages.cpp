#include "Device/SharedPages.h"

#include "Device/DeviceList.h"
#include "Support/Lazy.h"
#include "Support/Rounding.h"
#include "Support/Settings.h"

#include <unistd.h>

namespace tornado::runtime {
namespace {

/// Host and device change the pages in turn, and each must see what the other did without a map.
bool seesChangesInPlace(Queue &queue) {
  const std::size_t page = sharedPageBytes(), bytes = 16 * page;
  std::vector<char> storage(bytes + page), seen(bytes);
  auto start = reinterpret_cast<std::uintptr_t>(storage.data());
  std::span pages(storage.data() + (roundUp(start, page) - start), bytes);
  std::unique_ptr<Buffer> wrapped = queue.wrap(pages.data(), bytes, true),
                          copied = queue.allocate(bytes);
  for (char value : {1, 2}) {
    std::ranges::fill(pages, value);
    queue.copy(*copied, 0, *wrapped, 0, bytes);
    queue.zero(*wrapped, 0, bytes);
    queue.finish();
    queue.read(*copied, 0, seen.data(), {bytes});
    if (std::ranges::count(seen, value) != std::ssize(seen) ||
        std::ranges::count(pages, 0) != std::ssize(pages))
      return false;
  }
  return true;
}

} // namespace

bool gpuSharesPages(const DeviceInfo &device) {
  if (device.kind != DeviceKind::Gpu || !device.sharesHostMemory || device.isRemote ||
      !settings().zeroCopy)
    return false;
  static constinit Lazy<std::vector<Lazy<bool>>> verdicts;
  auto &all = verdicts.get([] { return std::vector<Lazy<bool>>(devices().size()); });
  return all[device.index].get([&] {
    try {
      return seesChangesInPlace(*devices()[device.index]->openQueue());
    } catch (const DeviceError &) {
      return false;
    }
  });
}

std::size_t sharedPageBytes() { return sysconf(_SC_PAGESIZE); }

} // namespace tornado::runtime
