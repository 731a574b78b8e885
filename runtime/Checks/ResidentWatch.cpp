#include "Checks/ResidentWatch.h"

#include "Checks/OtherThreads.h"
#include "Checks/Verdicts.h"
#include "Host/Mappings.h"
#include "Planning/Geometry.h"

#include <cstdlib>
#include <utility>

#include <unistd.h>

namespace tornado::runtime {
namespace {

constinit thread_local ResidentWatch *runningWatch = nullptr;

/// The unseen code may end the program, and destructors may then use the arrays.
void stopAtExit() {
  [[maybe_unused]] static const int registered = std::atexit([] {
    if (runningWatch)
      runningWatch->stop();
  });
}

/// The pages that hold nothing else, but for the allocator's header before a block.
ByteRange ownPagesOf(ByteRange bytes) {
  constexpr std::uintptr_t header = 16;
  static const auto page = std::uintptr_t(sysconf(_SC_PAGESIZE));
  std::optional<ByteRange> block = heapBlockAt(bytes.begin);
  bool followsHeader =
      block && block->begin == bytes.begin && bytes.begin % page == header && !isInMainHeap(bytes);
  return intersection(
      {followsHeader ? bytes.begin - header : roundUp(bytes.begin, page), UINTPTR_MAX},
      {0, bytes.end / page * page});
}

} // namespace

ResidentWatch::~ResidentWatch() {
  if (runningWatch == this)
    runningWatch = nullptr;
}

void ResidentWatch::learnNames(const CheckedRun &run) {
  constexpr std::size_t mostNames = 4096;
  if (names.size() > mostNames)
    names.clear();
  for (Index array = 0; array < run.kernel.arrays.size(); ++array)
    if (const ArrayUse &use = run.footprint.arrays[array]; use.base && !isEmpty(use.bytes))
      names[use.bytes.begin] = {&run.loop, array, use.base, use.bytes};
}

void ResidentWatch::start(const IntervalSet &resident, std::string statement) {
  stop();
  stopAtExit();
  runningWatch = this;
  place = std::move(statement);
  watched = resident;
  std::vector<ByteRange> toProtect;
  for (ByteRange range : watched)
    for (ByteRange part : readablePartsOf(range))
      toProtect.push_back(part);
  for (ByteRange bytes : toProtect) {
    ByteRange pages = ownPagesOf(bytes);
    std::unique_ptr<PageTrap> trap = isEmpty(pages) ? nullptr : PageTrap::set(pages);
    for (ByteRange edge : trap ? IntervalSet(bytes) - pages : bytes)
      edges.push_back({edge, {pointerTo(edge), pointerTo(edge) + sizeOf(edge)}});
    if (trap)
      traps.push_back(std::move(trap));
  }
  if (!edges.empty())
    reportGap({.races = true}, "all reads of 'resident' arrays",
              "where an array shares a page with other data, only writes are noticed");
}

void ResidentWatch::stop() {
  if (runningWatch != this)
    return;
  runningWatch = nullptr;
  std::vector<PageTrap::Access> accesses;
  for (const std::unique_ptr<PageTrap> &trap : traps)
    if (std::optional<PageTrap::Access> access = trap->firstAccess())
      accesses.push_back(*access);
  traps.clear();

  for (const Edge &edge : std::exchange(edges, {})) {
    if (!isReadable(edge.bytes))
      report("frees", edge.bytes.begin, !programHasThreads());
    else if (const std::byte *changed =
                 std::mismatch(edge.contents.begin(), edge.contents.end(), pointerTo(edge.bytes))
                     .second;
             changed != pointerTo(edge.bytes) + sizeOf(edge.bytes))
      report("writes", bytesOf(changed, 1).begin, !programHasThreads());
  }
  for (PageTrap::Access access : accesses)
    report("uses", access.address, access.isOwn);
}

void ResidentWatch::report(const char *verb, std::uintptr_t address, bool isSure) const {
  auto range = std::ranges::upper_bound(watched, address, {}, &ByteRange::end);
  address = std::max(address, range->begin);
  std::string element = "byte " + std::to_string(address - range->begin) + " of an array";
  for (const auto &[first, name] : names)
    if (overlap(name.bytes, *range) && name.base <= address) {
      std::size_t size = name.loop->data.arrays[name.array].elementSize;
      element = name.loop->elementAt(name.array, std::int64_t((address - name.base) / size * size));
    }
  if (isSure)
    reportFinding({.races = true}, "code that Tornado cannot see, called at " + place + ", " +
                                       verb + ' ' + element + ", which a 'resident' clause names");
  reportGap({.races = true}, "the 'resident' arrays during the call at " + place,
            "another thread may have used them", element);
}

} // namespace tornado::runtime
