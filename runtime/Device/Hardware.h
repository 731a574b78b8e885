// What OpenCL 1.2 does not say of a device and its driver.
#ifndef TORNADO_RUNTIME_DEVICE_HARDWARE_H
#define TORNADO_RUNTIME_DEVICE_HARDWARE_H

#include <cstdint>
#include <string_view>

namespace tornado::runtime {

/// The facts that a mapping onto a GPU rests on. Only speed depends on them. The defaults are those
/// of a large GPU, which a processor stands in for under `scheme=fine`.
struct Hardware {
  /// The work-items that share an instruction.
  unsigned subgroupWidth = 32;
  /// What neighbouring work-items fetch from memory together.
  unsigned lineBytes = 128;
  /// The words of local memory that can be reached at once.
  unsigned localBanks = 32;
  /// The work-items that hide the latencies of one compute unit: half of what it can hold.
  unsigned itemsPerUnit = 1024;
  /// For all the groups that one unit holds.
  unsigned localBytesPerUnit = 228 << 10;
  /// The subgroups for which a unit issues instructions side by side.
  unsigned subgroupsAtOnce = 4;
};

/// How many subgroups a device runs before they slow each other down. While one waits for the
/// result of an instruction, a few others can issue theirs.
inline unsigned subgroupsSideBySide(const Hardware &hardware, unsigned units) {
  constexpr unsigned cyclesOfInstruction = 4;
  return units * hardware.subgroupsAtOnce * cyclesOfInstruction;
}

struct DriverTraits {
  /// Its kernels may use PTX: fences between groups, shuffles, native atomics, and an exit that a
  /// barrier does not wait for. Its binaries are PTX too.
  bool takesPtx = false;
  /// Each call after a failed command reports that failure, so commands need no events.
  bool reportsEarlierFailures = false;
  /// A forked child can build programs in its parent's context.
  bool buildsAfterFork = false;
  /// It compiles a kernel once more, at the first launch of each shape of grid.
  bool compilesAtLaunch = false;
  /// It aborts when one kernel runs on several queues at once.
  bool needsKernelsInTurn = false;
  /// A buffer that wraps the host's memory on its CPU device is that memory itself.
  bool wrapsInPlace = false;
  /// It is known to give wrong results, so its devices are used only when they are named.
  bool miscompiles = false;
};

/// For a GPU with this PCI vendor. `reportedWidth` is 0 unless its driver tells that of a subgroup.
Hardware hardwareOfGpu(std::uint32_t vendor, unsigned reportedWidth);
DriverTraits traitsOfDriver(std::string_view platform);

} // namespace tornado::runtime

#endif
