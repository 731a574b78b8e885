#include "Kernels/Pending.h"

#include "Support/Messages.h"
#include "Support/PerThread.h"

#include <utility>

namespace tornado::runtime {
namespace {

struct Slot {
  PendingLaunch launch;
  bool isWaiting = false;
};

void divideIntoGroups(PendingLaunch &launch, tornado_range items, tornado_range group) {
  // A negative number that became a size is the likely cause.
  constexpr std::size_t mostItems = std::size_t(1) << 48;
  std::size_t total = 1;
  for (unsigned axis = 0; axis < 3; ++axis) {
    std::size_t count = items.size[axis], size = group.size[axis];
    auto fail = [&](const char *cause) {
      launch.fail("along dimension " + std::to_string(axis) + ", its grid has " +
                  std::to_string(count) + " work-items and its group has " + std::to_string(size) +
                  ": " + cause);
    };
    if (size == 0)
      fail("a group cannot be empty");
    if (size > mostItems ||
        __builtin_mul_overflow(total, std::max<std::size_t>(count, 1), &total) || total > mostItems)
      fail("a grid holds at most 2^48");
    if (count % size)
      fail("the grid must be a multiple of the group, as 'tornado_round_up' makes it");
    launch.grid.groups[axis] = count / size;
    launch.grid.groupSize[axis] = size;
  }
}

} // namespace

void PendingLaunch::fail(const std::string &cause) const {
  fatal(std::string(file) + ':' + std::to_string(line) + ": this launch cannot be made: " + cause);
}

const PendingLaunch &takeLaunch(std::string_view kernel) {
  Slot &slot = PerThread<Slot>::current();
  if (!std::exchange(slot.isWaiting, false))
    fatal("kernel '" + std::string(kernel) +
          "' was called outside TORNADO_LAUNCH, or with another launch among its arguments");
  return slot.launch;
}

} // namespace tornado::runtime

using namespace tornado::runtime;

void tornado_begin_launch(tornado_range grid, tornado_range group, const char *file,
                          unsigned line) {
  Slot &slot = PerThread<Slot>::current();
  slot.isWaiting = true;
  slot.launch.file = file;
  slot.launch.line = line;
  slot.launch.extents.clear();
  if (tornado_in_work_item())
    slot.launch.fail("a kernel cannot launch another");
  divideIntoGroups(slot.launch, grid, group);
}

void *tornado_state_extent(const volatile void *pointer, size_t count, size_t element_size,
                           tornado_use use) {
  Slot &slot = PerThread<Slot>::current();
  if (!slot.isWaiting)
    fatal("'tornado_in', 'tornado_out' and 'tornado_inout' belong among the arguments of the call "
          "in a TORNADO_LAUNCH");
  if (element_size && count > allMemory.end / element_size)
    slot.launch.fail("an argument is said to have " + std::to_string(std::ptrdiff_t(count)) +
                     " elements");
  slot.launch.extents.push_back({bytesOf(pointer, count * element_size), element_size, use});
  return const_cast<void *>(pointer);
}

void tornado_end_launch(void) {
  if (Slot &slot = PerThread<Slot>::current(); slot.isWaiting)
    slot.launch.fail("what it calls is no kernel, or is in a file that Tornado did not compile");
}
