#ifndef TORNADO_RUNTIME_DEVICE_STAGER_H
#define TORNADO_RUNTIME_DEVICE_STAGER_H

#include "Device/Device.h"
#include "Device/OpenCl.h"

#include <atomic>
#include <mutex>
#include <vector>

namespace tornado::runtime {

/// Copies large ranges through pinned memory, on several threads. A driver does so on one, and
/// reaches a fraction of the bus's speed.
class Stager {
public:
  Stager(cl_context context, cl_device_id device, const DeviceInfo &info);

  /// Pinning takes time, so this is false until enough has been copied without it.
  bool takes(std::span<const CopyPart> parts);
  /// No queued work may use those bytes of the buffer. Throws DeviceError.
  void copy(cl_mem buffer, std::span<const CopyPart> parts, bool isToDevice);

private:
  /// One thread's queue, and two pieces of pinned memory that take turns.
  struct Channel {
    cl_command_queue queue = nullptr;
    std::byte *pinned = nullptr;
  };
  /// The channels for one copy at a time.
  struct Bank {
    std::mutex mutex;
    std::vector<Channel> channels;
  };
  class Job;

  bool openChannels(std::vector<Channel> &channels);
  Bank &bankFor(bool isToDevice);

  cl_context context;
  cl_device_id device;
  std::mutex mutex;
  bool isUseful;
  std::uint64_t bytesSeen = 0;
  /// Once copies in both directions have met, those to the host get a bank of their own.
  Bank common, returning;
  bool hasMet = false;
  /// By direction.
  std::array<std::atomic<unsigned>, 2> copiesUnderWay{};
};

} // namespace tornado::runtime

#endif
