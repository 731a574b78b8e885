#include "Device/OpenClDevice.h"

#include "Device/DriverUse.h"
#include "Device/OpenClQueue.h"
#include "Device/ProcessState.h"
#include "Device/ResourceLimits.h"
#include "Device/WorkerThreads.h"
#include "Support/Overhead.h"
#include "Support/Profile.h"
#include "Support/Settings.h"
#include "Support/Stopwatch.h"
#include "Support/Text.h"

#include <algorithm>

namespace tornado::runtime {
namespace {

template <class T> T property(cl_device_id device, cl_device_info key) {
  return queryValue<T>(cl().clGetDeviceInfo, device, key);
}

/// 0 unless the driver tells.
unsigned subgroupWidthOf(cl_device_id device, const std::string &extensions) {
  constexpr cl_device_info wavefrontWidth = 0x4043; // CL_DEVICE_WAVEFRONT_WIDTH_AMD
  cl_uint width = 0;
  if (extensions.find("cl_amd_device_attribute_query") != std::string::npos)
    cl().clGetDeviceInfo(device, wavefrontWidth, sizeof width, &width, nullptr);
  return width;
}

std::array<std::size_t, 3> groupSidesOf(cl_device_id device) {
  std::vector<std::size_t> sides(
      std::max(3U, property<cl_uint>(device, CL_DEVICE_MAX_WORK_ITEM_DIMENSIONS)), 1);
  cl().clGetDeviceInfo(device, CL_DEVICE_MAX_WORK_ITEM_SIZES, sides.size() * sizeof sides[0],
                       sides.data(), nullptr);
  return {sides[0], sides[1], sides[2]};
}

DeviceKind kindOf(cl_device_type type) {
  if ((type & CL_DEVICE_TYPE_GPU) != 0)
    return DeviceKind::Gpu;
  return (type & CL_DEVICE_TYPE_CPU) != 0 ? DeviceKind::Cpu : DeviceKind::Other;
}

DeviceInfo describe(cl_platform_id platform, cl_device_id device,
                    std::span<Device *const> earlier) {
  auto text = [&](cl_device_info key) {
    return trimmed(queryText(cl().clGetDeviceInfo, device, key));
  };
  DeviceInfo info;
  info.index = earlier.size();
  info.label = info.name = text(CL_DEVICE_NAME);
  if (std::ranges::any_of(earlier, [&](Device *other) { return other->info().name == info.name; }))
    info.label += " #" + std::to_string(info.index);
  info.platform = trimmed(queryText(cl().clGetPlatformInfo, platform, CL_PLATFORM_NAME));
  info.driver = traitsOfDriver(info.platform);
  info.vendor = text(CL_DEVICE_VENDOR);
  info.driverVersion = text(CL_DRIVER_VERSION);
  info.kind = kindOf(property<cl_device_type>(device, CL_DEVICE_TYPE));
  info.computeUnits = std::max(1U, property<cl_uint>(device, CL_DEVICE_MAX_COMPUTE_UNITS));
  info.maxGroupSides = groupSidesOf(device);
  // Most groups lie along the first axis.
  info.maxGroupSize =
      std::min(property<std::size_t>(device, CL_DEVICE_MAX_WORK_GROUP_SIZE), info.maxGroupSides[0]);
  info.maxParameterBytes = property<std::size_t>(device, CL_DEVICE_MAX_PARAMETER_SIZE);
  info.memoryBytes = property<cl_ulong>(device, CL_DEVICE_GLOBAL_MEM_SIZE);
  info.maxBufferBytes = property<cl_ulong>(device, CL_DEVICE_MAX_MEM_ALLOC_SIZE);
  info.localMemoryBytes = property<cl_ulong>(device, CL_DEVICE_LOCAL_MEM_SIZE);
  info.sharesHostMemory = property<cl_bool>(device, CL_DEVICE_HOST_UNIFIED_MEMORY) != CL_FALSE;
  info.isRemote = text(CL_DEVICE_VERSION).find("pocl-remote") != std::string::npos;
  info.isHostProcessor = info.kind == DeviceKind::Cpu && info.sharesHostMemory &&
                         info.driver.wrapsInPlace && !info.isRemote;
#ifdef __x86_64__
  if (info.isHostProcessor) {
    info.hasWideVectors = __builtin_cpu_supports("avx512f");
    info.hasVectorPopcount = __builtin_cpu_supports("avx512vpopcntdq");
    info.cacheBytes = property<cl_ulong>(device, CL_DEVICE_GLOBAL_MEM_CACHE_SIZE);
  }
#endif

  std::string extensions = text(CL_DEVICE_EXTENSIONS);
  if (info.kind == DeviceKind::Gpu)
    info.hardware = hardwareOfGpu(property<cl_uint>(device, CL_DEVICE_VENDOR_ID),
                                  subgroupWidthOf(device, extensions));
  info.hasDoubles = extensions.find("cl_khr_fp64") != std::string::npos;
  info.hasLongAtomics = extensions.find("cl_khr_int64_base_atomics") != std::string::npos;
  auto floats = property<cl_device_fp_config>(device, CL_DEVICE_SINGLE_FP_CONFIG);
  info.hasExactDivision = (floats & CL_FP_CORRECTLY_ROUNDED_DIVIDE_SQRT) != 0;
  info.hasFloatDenormals = (floats & CL_FP_DENORM) != 0;
  return info;
}

} // namespace

DeviceContext::DeviceContext(cl_context context, cl_device_id device, const DeviceInfo &info)
    : info(info), timesKernels(!settings().profile.empty()), buffers(context, info),
      programs(context, device, info, BinaryCache(settings().cacheDir)),
      stager(context, device, info), context(context), device(device) {}

DeviceContext::NativeQueue DeviceContext::takeQueue() {
  std::lock_guard lock(mutex);
  if (!idleQueues.empty()) {
    NativeQueue queue = idleQueues.back();
    idleQueues.pop_back();
    return queue;
  }
  KeptProcessState kept;
  kept.deferSignals();
  WorkerThreads workers;
  cl_int status = CL_SUCCESS;
  cl_command_queue queue = cl().clCreateCommandQueue(
      context, device, timesKernels ? CL_QUEUE_PROFILING_ENABLE : 0, &status);
  check(status, "creating a command queue");
  return {queue, queueCount++};
}

void DeviceContext::giveBack(NativeQueue queue) {
  std::lock_guard lock(mutex);
  idleQueues.push_back(queue);
}

OpenClDevice::OpenClDevice(cl_platform_id platform, cl_device_id device,
                           std::span<Device *const> earlier)
    : platform(platform), device(device), description(describe(platform, device, earlier)) {}

void OpenClDevice::prepare() {
  if (DriverUse use; use.granted())
    context();
}

std::unique_ptr<Queue> OpenClDevice::openQueue() {
  // This comes before any lock, which a forked child may have inherited locked.
  DriverUse use;
  if (!use.granted())
    throw DeviceError(use.whyRefused());
  // Another thread may be creating the context.
  Wait<ForEither> waiting;
  return makeQueue(context());
}

DeviceContext &OpenClDevice::context() {
  std::lock_guard lock(mutex);
  if (shared)
    return *shared;
  if (!failure.empty())
    throw DeviceError(failure);

  requireRoomToBuild();
  Stopwatch stopwatch;
  KeptProcessState kept;
  kept.deferSignals();
  KeptEnvironment environment;
  WorkerThreads workers;
  std::array<cl_context_properties, 3> properties{
      CL_CONTEXT_PLATFORM, reinterpret_cast<cl_context_properties>(platform), 0};
  cl_int status = CL_SUCCESS;
  cl_context handle =
      cl().clCreateContext(properties.data(), 1, &device, nullptr, nullptr, &status);
  recordStartup(stopwatch.seconds());
  try {
    check(status, "creating a context");
  } catch (const DeviceError &error) {
    failure = error.what();
    throw;
  }
  shared = std::make_unique<DeviceContext>(handle, device, description);
  return *shared;
}

} // namespace tornado::runtime
