#ifndef TORNADO_RUNTIME_DEVICE_DEVICE_H
#define TORNADO_RUNTIME_DEVICE_DEVICE_H

#include <array>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <stdexcept>
#include <string>
#include <variant>

namespace tornado::runtime {

/// A failure of a device or its driver.
struct DeviceError : std::runtime_error {
  using std::runtime_error::runtime_error;
};

enum class DeviceKind { Gpu, Cpu, Other };

struct DeviceInfo {
  unsigned index = 0;
  std::string name, platform, vendor, driverVersion;
  DeviceKind kind = DeviceKind::Other;
  unsigned computeUnits = 1;
  std::size_t maxGroupSize = 1;
  std::size_t maxParameterBytes = 1024;
  std::uint64_t memoryBytes = 0, maxBufferBytes = 0, localMemoryBytes = 0;
  bool hasDoubles = false, hasLongAtomics = false, hasExactDivision = false;
  bool hasFloatDenormals = false;
  /// True of CPUs and integrated GPUs.
  bool sharesHostMemory = false;
};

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

/// A buffer, which may be null, or a value.
using KernelArgument = std::variant<const Buffer *, std::span<const std::byte>>;

struct Grid {
  std::array<std::size_t, 3> groups{1, 1, 1}, groupSize{1, 1, 1};
};

/// Rows of equal length in planes, with the same pitches on the host and on the device.
struct Rectangle {
  std::size_t rowBytes = 0, rows = 1, rowPitch = 0, planes = 1, planePitch = 0;
};

struct StreamTimes {
  double buildSeconds = 0, kernelSeconds = 0, copySeconds = 0;
  unsigned buildsFromSource = 0;
};

/// An in-order queue that one thread holds for one launch. Its destructor waits for queued work.
/// Every member throws DeviceError on failure.
class Stream {
public:
  virtual ~Stream() = default;

  /// Takes the kernel from memory, or else from the cache on disk, or else builds it. Programs are
  /// told apart by `sourceHash`, a hash of `source`, and by `options`.
  virtual Kernel &kernel(const std::string &source, std::uint64_t sourceHash,
                         const std::string &options, const char *name) = 0;

  virtual std::unique_ptr<Buffer> allocate(std::size_t bytes) = 0;
  /// A buffer that is the host's memory itself. Only for CPU devices.
  virtual std::unique_ptr<Buffer> wrap(void *host, std::size_t bytes, bool writable) = 0;
  /// Makes what kernels wrote to a wrapped buffer visible to the host.
  virtual void publish(const Buffer &wrapped) = 0;

  /// Copies have finished with the host's memory when they return.
  virtual void write(const Buffer &to, std::size_t offset, const void *from, std::size_t bytes) = 0;
  virtual void read(const Buffer &from, std::size_t offset, void *to, std::size_t bytes) = 0;
  virtual void read(const Buffer &from, std::size_t offset, void *to, const Rectangle &shape) = 0;
  virtual void zero(const Buffer &buffer, std::size_t offset, std::size_t bytes) = 0;

  virtual void run(Kernel &kernel, std::span<const KernelArgument> arguments, const Grid &grid) = 0;

  /// Whether the device has accepted a kernel, which may then have changed its buffers.
  virtual bool hasQueuedKernel() const = 0;

  /// Waits for queued work. Kernel times are measured only while a profile is wanted.
  virtual StreamTimes finish() = 0;
};

/// One OpenCL device, for any number of threads.
class Device {
public:
  virtual ~Device() = default;
  virtual const DeviceInfo &info() const = 0;
  /// The first call creates the context. Throws DeviceError, also when the process is exiting or
  /// was forked after OpenCL had started.
  virtual std::unique_ptr<Stream> openStream() = 0;
};

} // namespace tornado::runtime

#endif
