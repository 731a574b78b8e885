#ifndef TORNADO_RUNTIME_DEVICE_OPENCLDEVICE_H
#define TORNADO_RUNTIME_DEVICE_OPENCLDEVICE_H

#include "Device/BufferPool.h"
#include "Device/ProgramStore.h"
#include "Device/Stager.h"

#include <vector>

namespace tornado::runtime {

/// What the queues of one device share. It lives as long as the process.
class DeviceContext {
public:
  DeviceContext(cl_context context, cl_device_id device, const DeviceInfo &info);

  struct NativeQueue {
    cl_command_queue handle;
    unsigned number;
  };
  NativeQueue takeQueue();
  void giveBack(NativeQueue queue);
  cl_context handle() const { return context; }
  cl_device_id deviceHandle() const { return device; }

  /// OpenCL promises nothing of a context in which a queued command has failed.
  void giveUp(cl_int status) { lateFailure = status; }
  /// Throws DeviceError after `giveUp`.
  void requireSound() const { check(lateFailure, "work that was queued on the device"); }

  const DeviceInfo &info;
  const bool timesKernels;
  BufferPool buffers;
  ProgramStore programs;
  Stager stager;

private:
  cl_context context;
  cl_device_id device;
  std::mutex mutex;
  std::vector<NativeQueue> idleQueues;
  unsigned queueCount = 0;
  std::atomic<cl_int> lateFailure = CL_SUCCESS;
};

class OpenClDevice final : public Device {
public:
  OpenClDevice(cl_platform_id platform, cl_device_id device, std::span<Device *const> earlier);

  const DeviceInfo &info() const override { return description; }
  void prepare() override;
  std::unique_ptr<Queue> openQueue() override;

private:
  DeviceContext &context();

  cl_platform_id platform;
  cl_device_id device;
  DeviceInfo description;
  std::mutex mutex;
  std::unique_ptr<DeviceContext> shared;
  std::string failure;
};

} // namespace tornado::runtime

#endif
