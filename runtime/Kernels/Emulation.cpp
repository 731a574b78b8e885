// Runs an explicit kernel's work-items on the calling thread, and answers what they ask.
#include "tornado/kernel.h"

#include "Guards/Thread.h"
#include "Kernels/Fiber.h"
#include "Kernels/Pending.h"
#include "Support/Messages.h"

#include <deque>

namespace tornado::runtime {
namespace {

using Ids = std::array<std::size_t, 3>;

/// Steps through a range with the first dimension fastest. False after the last, and back at the
/// first.
bool advance(Ids &ids, const Ids &range) {
  for (unsigned axis = 0; axis < ids.size(); ++axis) {
    if (++ids[axis] < range[axis])
      return true;
    ids[axis] = 0;
  }
  return false;
}

class Emulation;
constinit thread_local Emulation *emulation = nullptr;

/// Work-items run one after the other on the thread's own stack. Only if a group's first comes to a
/// barrier do the others get fibers, which that one then brings to each of its barriers.
class Emulation {
public:
  Emulation(const char *name, const tornado_shape &shape, void (*workItem)(void *), void *context)
      : name(name), workItem(workItem), context(context) {
    for (unsigned axis = 0; axis < 3; ++axis) {
      grid.groupSize[axis] = shape.group[axis];
      grid.groups[axis] = shape.grid[axis] / shape.group[axis];
    }
    emulation = this;
    Thread::current().isEmulating = true;
  }
  ~Emulation() {
    emulation = nullptr;
    Thread::current().isEmulating = false;
  }
  Emulation(const Emulation &) = delete;
  Emulation &operator=(const Emulation &) = delete;

  void run() {
    do
      runGroup();
    while (advance(group, grid.groups));
  }

  void barrier() {
    if (running)
      return running->pause();
    if (local != Ids{})
      diverge();
    resumeOthers(/*shouldEnd=*/false);
  }

  Grid grid;
  Ids group{}, local{};

private:
  void runGroup() {
    hasFibers = false;
    workItem(context);
    if (hasFibers)
      return resumeOthers(/*shouldEnd=*/true);
    while (advance(local, grid.groupSize))
      workItem(context);
  }

  /// No exception can leave a fiber.
  static void runOnFiber() noexcept {
    emulation->workItem(emulation->context);
    emulation->hasEnded = true;
  }

  void resumeOthers(bool shouldEnd) {
    bool isStart = !std::exchange(hasFibers, true);
    for (std::size_t index = 0; advance(local, grid.groupSize); ++index) {
      running = index < fibers.size() ? &fibers[index] : &fibers.emplace_back();
      if (isStart)
        running->prepare(runOnFiber);
      hasEnded = false;
      running->resume();
      if (hasEnded != shouldEnd)
        diverge();
    }
    running = nullptr;
  }

  [[noreturn]] void diverge() const {
    auto text = [](const Ids &ids) {
      return '(' + std::to_string(ids[0]) + ", " + std::to_string(ids[1]) + ", " +
             std::to_string(ids[2]) + ')';
    };
    fatal("in kernel '" + std::string(name) + "', work-items (0, 0, 0) and " + text(local) +
          " of group " + text(group) + " do not come to the same number of barriers");
  }

  const char *name;
  void (*workItem)(void *);
  void *context;
  std::deque<Fiber> fibers;
  Fiber *running = nullptr;
  bool hasFibers = false, hasEnded = false;
};

Emulation &emulationFor(const char *function) {
  if (!emulation)
    fatal("'" + std::string(function) +
          "' was called outside a kernel, or in one whose file Tornado did not compile");
  return *emulation;
}

/// Past the last dimension, ids are 0 and sizes are 1.
std::size_t idAlong(const Ids &ids, unsigned dimension) {
  return dimension < ids.size() ? ids[dimension] : 0;
}

std::size_t sizeAlong(const Ids &sizes, unsigned dimension) {
  return dimension < sizes.size() ? sizes[dimension] : 1;
}

} // namespace
} // namespace tornado::runtime

using namespace tornado::runtime;

int tornado_in_work_item(void) { return emulation != nullptr; }

int tornado_begin_kernel(const char *name, tornado_shape *shape) {
  const PendingLaunch &launch = takeLaunch(name);
  for (unsigned axis = 0; axis < 3; ++axis) {
    shape->group[axis] = launch.grid.groupSize[axis];
    shape->grid[axis] = launch.grid.groups[axis] * shape->group[axis];
    if (shape->grid[axis] == 0)
      return 0;
  }
  Thread::current().statedExtents = launch.extents;
  return 1;
}

void tornado_emulate(const char *name, const tornado_shape *shape, void (*work_item)(void *),
                     void *context) {
  Emulation(name, *shape, work_item, context).run();
}

size_t tornado_global_id(unsigned dimension) {
  const Emulation &now = emulationFor(__func__);
  return idAlong(now.group, dimension) * sizeAlong(now.grid.groupSize, dimension) +
         idAlong(now.local, dimension);
}

size_t tornado_local_id(unsigned dimension) {
  return idAlong(emulationFor(__func__).local, dimension);
}

size_t tornado_group_id(unsigned dimension) {
  return idAlong(emulationFor(__func__).group, dimension);
}

size_t tornado_global_size(unsigned dimension) {
  const Grid &grid = emulationFor(__func__).grid;
  return sizeAlong(grid.groups, dimension) * sizeAlong(grid.groupSize, dimension);
}

size_t tornado_local_size(unsigned dimension) {
  return sizeAlong(emulationFor(__func__).grid.groupSize, dimension);
}

size_t tornado_group_count(unsigned dimension) {
  return sizeAlong(emulationFor(__func__).grid.groups, dimension);
}

void tornado_barrier(void) { emulationFor(__func__).barrier(); }

void tornado_begin_update(void) { emulationFor("tornado_atomic_..."); }
