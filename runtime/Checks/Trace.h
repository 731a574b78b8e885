// Runs a loop's tracer on a copy of its data. The program sees nothing of it.
#ifndef TORNADO_RUNTIME_CHECKS_TRACE_H
#define TORNADO_RUNTIME_CHECKS_TRACE_H

#include "Checks/CheckedRun.h"
#include "Execution/KernelCall.h"

namespace tornado::runtime {

/// One iteration's access to a cell. Visits with the same use do not disturb each other.
struct Visit {
  /// As in Trace.cl. An accumulation adds its operator, and a store a digest of its value.
  enum Use : std::uint32_t { Read = 1, Atomic, Accumulate, Scratch = 15, Store };

  std::uint64_t stamp = 0;
  Index access = 0;
  std::uint32_t use = 0;
};

/// Bytes that several iterations have used in several ways.
struct SharedCell {
  std::uintptr_t address = 0;
  /// The least and the greatest, by use and then by iteration.
  std::array<Visit, 4> visits;
  /// Whether the loop has left other contents there.
  bool hasChanged = false;
};

/// An access to memory that the tracer was not given. Its iteration ends there.
struct Stray {
  std::uint64_t stamp = 0;
  /// May also be one of the loop's own accesses.
  Index access = 0;
  std::uintptr_t base = 0;
  std::int64_t offset = 0;
};

/// An iteration has read a scratch scalar without writing it, and another has written it.
struct SharedScalar {
  Index earlyRead = 0;
  std::uint64_t reader = 0, writer = 0;
};

/// All members may throw Fallback and DeviceError.
class Trace {
public:
  /// The host must have the current contents of the run's arrays. Each array is cut to its object.
  Trace(CheckedRun &run, const DeviceInfo &device, Queue &queue);

  /// Runs the loop, and looks only for strays.
  void runForBounds();
  /// Runs the loop as often as it takes to watch all that it writes.
  void runForRaces(const std::function<void(const SharedCell &)> &onSharedCell);

  /// That of the earliest iteration.
  std::optional<Stray> stray;
  /// The run ends where there is one.
  std::optional<SharedScalar> sharedScalar;

private:
  /// As in Trace.cl.
  struct View {
    std::int64_t pointer = 0, origin = 0, low = 0, high = 0;
  };
  struct Header {
    std::int64_t begin = 0, end = 0, cellSize = 0, accesses = 0, cells = 0, originals = 0,
                 scalars = 0;
    std::array<std::uint64_t, 5> stray{};
  };
  struct ScalarUses {
    std::uint64_t reader = 0, writer = 0;
  };
  using Cell = std::array<std::uint64_t, 4>;

  void fillPool();
  std::int64_t offsetInPool(std::uintptr_t base, ByteRange within) const;
  std::uintptr_t addressOf(std::size_t offset) const;
  /// Gives the cells for these bytes of the pool.
  std::vector<Cell> watch(ByteRange window);
  std::optional<SharedScalar> readScalars(const Buffer &record, std::size_t offset);
  std::array<Visit, 4> visitsOf(const Cell &cell) const;

  CheckedRun &run;
  Queue &queue;
  Properties properties;
  Plan plan;
  KernelCall call;
  /// All segments, of which the written ones come first.
  std::vector<std::byte> contents;
  std::unique_ptr<Buffer> pool;
  std::vector<Location> locations;
  /// The written segments' addresses, by their offsets.
  std::map<std::size_t, std::uintptr_t> writtenSegments;
  std::size_t writtenBytes = 0, cellSize = sizeof(std::uint64_t);
  std::vector<View> views;
};

} // namespace tornado::runtime

#endif
