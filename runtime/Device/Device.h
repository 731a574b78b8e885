#ifndef TORNADO_RUNTIME_DEVICE_DEVICE_H
#define TORNADO_RUNTIME_DEVICE_DEVICE_H

#include "Device/Hardware.h"
#include "Device/Signature.h"
#include "Support/Profile.h"

#include <array>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <stdexcept>
#include <string>
#include <variant>
#include <vector>

namespace tornado::runtime {

/// A failure of a device or its driver.
struct DeviceError : std::runtime_error {
  using std::runtime_error::runtime_error;
};

enum class DeviceKind { Gpu, Cpu, Other };

struct DeviceInfo {
  unsigned index = 0;
  std::string name, platform, vendor, driverVersion;
  /// The name, and the index too if an earlier device has the same name.
  std::string label;
  DeviceKind kind = DeviceKind::Other;
  unsigned computeUnits = 1;
  std::size_t maxGroupSize = 1;
  /// The most work-items that a group has along each axis.
  std::array<std::size_t, 3> maxGroupSides{SIZE_MAX, SIZE_MAX, SIZE_MAX};
  std::size_t maxParameterBytes = 1024;
  std::uint64_t memoryBytes = 0, maxBufferBytes = 0, localMemoryBytes = 0;
  bool hasDoubles = false, hasLongAtomics = false, hasExactDivision = false;
  bool hasFloatDenormals = false;
  Hardware hardware;
  DriverTraits driver;
  /// True of CPUs and integrated GPUs.
  bool sharesHostMemory = false;
  /// Whether it is the host's own processor under PoCL, for which a wrapped buffer is known to be
  /// the host's memory itself. OpenCL allows a copy, which would come back whole, over what others
  /// had written to its gaps.
  bool isHostProcessor = false;
  /// For that processor: whether it has vectors of 64 bytes, and whether they can count bits.
  bool hasWideVectors = false, hasVectorPopcount = false;
  /// The size of that processor's largest cache, and 0 for any other device.
  std::uint64_t cacheBytes = 0;
  /// Whether PoCL-Remote brings it from another machine.
  bool isRemote = false;
};

/// What to assume of a large GPU, before a driver has told.
inline DeviceInfo usualGpu() {
  DeviceInfo info;
  info.kind = DeviceKind::Gpu;
  info.computeUnits = 128;
  info.maxGroupSize = 1024;
  info.memoryBytes = 64ULL << 30;
  info.maxBufferBytes = info.memoryBytes / 4;
  info.localMemoryBytes = 48 << 10;
  info.hasDoubles = info.hasLongAtomics = true;
  return info;
}

/// Device memory. Destroying it gives the memory back to the device's pool.
class Buffer {
public:
  virtual ~Buffer() = default;
};

/// A built kernel, which lives as long as its device.
class Kernel {
public:
  virtual ~Kernel() = default;
  virtual std::size_t maxGroupSize() const = 0;
};

/// The size of an array that each work-group gets in local memory.
struct LocalBytes {
  std::size_t count = 0;
};

/// A buffer, which may be null, a value, or local memory.
using KernelArgument = std::variant<const Buffer *, std::span<const std::byte>, LocalBytes>;

/// A program that the user wrote: OpenCL C, or what a driver has made of it.
struct ProgramText {
  std::string contents;
  std::uint64_t hash = 0;
  bool isBinary = false;
};

struct DescribedKernel {
  Kernel &kernel;
  const Signature &signature;
};

struct Grid {
  std::array<std::size_t, 3> groups{1, 1, 1}, groupSize{1, 1, 1};
};

/// Rows of equal length, with the same pitch on the host and on the device.
struct Rows {
  std::size_t bytes = 0, count = 1, pitch = 0;
};

/// Rows that begin at `offset` in a buffer, and at `host` in the host's memory.
struct CopyPart {
  std::size_t offset;
  std::byte *host;
  Rows rows;
};

/// OpenCL's own handles, for a library that queues its work itself.
struct NativeHandles {
  void *context = nullptr, *queue = nullptr;
  std::vector<void *> buffers;
  void *device = nullptr;
};

/// An in-order queue, for one thread at a time. Its destructor waits for queued work. Every member
/// throws DeviceError on failure. If work fails after it has been queued, all that the device holds
/// is in doubt, and from then on none of its queues reads or queues anything.
class Queue {
public:
  virtual ~Queue() = default;

  /// Takes the kernel from memory, or else from the cache on disk, or else builds it. Programs are
  /// told apart by `sourceHash`, a hash of `source`, and by `options`.
  virtual Kernel &kernel(const std::string &source, std::uint64_t sourceHash,
                         const std::string &options, const char *name, Account account) = 0;
  /// The same without the cache on disk, which knows nothing of the files that a source includes.
  virtual DescribedKernel handWritten(const ProgramText &program, const std::string &options,
                                      const std::string &name, Account account) = 0;

  virtual std::unique_ptr<Buffer> allocate(std::size_t bytes) = 0;
  /// The host's memory itself, so it is never mapped. Only for the host's processor, and for
  /// a GPU that shares pages.
  virtual std::unique_ptr<Buffer> wrap(void *host, std::size_t bytes, bool writable) = 0;
  /// A buffer that is quicker to read than others, for a result that is read before the next call
  /// of this. Null if the device has none of that size, or has not been asked often enough yet.
  virtual const Buffer *resultBuffer(std::size_t bytes) = 0;

  /// Copies have finished with the host's memory when they return. A period is that of the copy
  /// alone, if a profile is wanted.
  virtual Period write(const Buffer &to, std::size_t offset, const void *from, Rows rows) = 0;
  virtual Period read(const Buffer &from, std::size_t offset, void *to, Rows rows) = 0;
  /// The same for several parts at once, if that is faster than one after the other.
  virtual std::optional<Period> copyTogether(const Buffer &buffer, std::span<const CopyPart> parts,
                                             bool isToDevice) = 0;
  virtual void copy(const Buffer &to, std::size_t toOffset, const Buffer &from,
                    std::size_t fromOffset, std::size_t bytes) = 0;
  virtual void zero(const Buffer &buffer, std::size_t offset, std::size_t bytes) = 0;

  virtual void run(Kernel &kernel, std::span<const KernelArgument> arguments, const Grid &grid,
                   Account account) = 0;

  /// Lets a library queue kernels that use these buffers, one library call at a time in the
  /// process. A call that `mayBuild` kernels is waited for, and its time counts as a build's.
  virtual void lend(std::span<const Buffer *const> buffers, bool mayBuild, Account account,
                    const std::function<void(const NativeHandles &)> &library) = 0;

  /// How many kernels the device has accepted. Each may have changed its buffers.
  virtual std::uint64_t kernelsQueued() const = 0;

  /// Makes later work wait for all that another queue of the device has been given.
  virtual void follow(Queue &other) = 0;
  /// Asks the device to start on queued work. A refusal only delays it.
  virtual void start() = 0;
  /// Waits for queued work.
  virtual void finish() = 0;
};

/// One OpenCL device, for any number of threads.
class Device {
public:
  virtual ~Device() = default;
  virtual const DeviceInfo &info() const = 0;
  /// Creates the context ahead of need. Throws as `openQueue` does.
  virtual void prepare() {}
  /// The first call creates the context. Throws DeviceError, also when the process is exiting or
  /// was forked after OpenCL had started.
  virtual std::unique_ptr<Queue> openQueue() = 0;
};

} // namespace tornado::runtime

#endif
