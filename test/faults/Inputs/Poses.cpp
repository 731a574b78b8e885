// Describes the device as another, and refuses what that one could not do.
#include "Layer.h"

#include <array>
#include <cstdlib>
#include <cstring>
#include <map>
#include <mutex>
#include <span>
#include <string>
#include <string_view>
#include <thread>

namespace faulty {
namespace {

constexpr std::size_t smallGroup = 8;
constexpr std::array<std::size_t, 3> smallGroupSides{4, 1, 2};
constexpr cl_ulong smallLocalMemory = 1 << 10, smallBuffer = 16 << 10, smallMemory = 64 << 10;

cl_icd_dispatch pocl;

bool posesAs(std::string_view word) {
  const char *words = std::getenv("FAULTY_POSE");
  return words && std::string_view(words).find(word) != std::string_view::npos;
}

cl_uint posedVendor() {
  for (auto [word, vendor] : {std::pair{"amd", 0x1002}, {"intel", 0x8086}, {"nvidia", 0x10de}})
    if (posesAs(word))
      return vendor;
  return 0;
}

/// The last arguments of a clGet...Info function.
struct Reply {
  size_t size;
  void *place;
  size_t *needed;

  cl_int bytes(std::span<const std::byte> answer) const {
    if (place && size < answer.size())
      return CL_INVALID_VALUE;
    if (place)
      std::memcpy(place, answer.data(), answer.size());
    if (needed)
      *needed = answer.size();
    return CL_SUCCESS;
  }
  template <class T> cl_int value(T answer) const {
    return bytes(std::as_bytes(std::span(&answer, 1)));
  }
  cl_int text(const char *answer) const {
    return bytes(std::as_bytes(std::span(answer, std::strlen(answer) + 1)));
  }
};

/// The runtime waits for each of PoCL's kernels, and for no other driver's.
cl_int getPlatformInfo(cl_platform_id platform, cl_platform_info key, size_t size, void *place,
                       size_t *needed) {
  if (key == CL_PLATFORM_NAME && (posesAs("gpu") || posesAs("other-cpu")))
    return Reply{size, place, needed}.text(posesAs("nvidia") ? "NVIDIA" : "Faulty");
  return pocl.clGetPlatformInfo(platform, key, size, place, needed);
}

cl_int getDeviceInfo(cl_device_id device, cl_device_info key, size_t size, void *place,
                     size_t *needed) {
  Reply reply{size, place, needed};
  if (key == CL_DEVICE_TYPE && posesAs("gpu"))
    return reply.value<cl_device_type>(CL_DEVICE_TYPE_GPU);
  if (key == CL_DEVICE_HOST_UNIFIED_MEMORY && posesAs("gpu"))
    return reply.value<cl_bool>(posesAs("integrated"));
  if (key == CL_DEVICE_VENDOR_ID && posesAs("gpu"))
    return reply.value(posedVendor());
  if (key == CL_DEVICE_EXTENSIONS && posesAs("no-doubles"))
    return reply.text("cl_khr_byte_addressable_store");
  if (key == CL_DEVICE_MAX_WORK_GROUP_SIZE && posesAs("small-groups"))
    return reply.value(smallGroup);
  if (key == CL_DEVICE_MAX_WORK_ITEM_SIZES && posesAs("small-groups"))
    return reply.value(smallGroupSides);
  if (key == CL_DEVICE_LOCAL_MEM_SIZE && posesAs("small-groups"))
    return reply.value(smallLocalMemory);
  if (key == CL_DEVICE_MAX_MEM_ALLOC_SIZE && posesAs("small-memory"))
    return reply.value(smallBuffer);
  if (key == CL_DEVICE_GLOBAL_MEM_SIZE && posesAs("small-memory"))
    return reply.value(smallMemory);
  if (key == CL_DEVICE_VERSION && posesAs("old"))
    return reply.text("OpenCL 1.1 Faulty");
  if (key == CL_DEVICE_ENDIAN_LITTLE && posesAs("big-endian"))
    return reply.value<cl_bool>(CL_FALSE);
  if (key == CL_DEVICE_SINGLE_FP_CONFIG && posesAs("embedded"))
    return reply.value<cl_device_fp_config>(CL_FP_ROUND_TO_ZERO);
  if (key == CL_DEVICE_SINGLE_FP_CONFIG && posesAs("flushing"))
    return reply.value<cl_device_fp_config>(CL_FP_ROUND_TO_NEAREST | CL_FP_INF_NAN);
  return pocl.clGetDeviceInfo(device, key, size, place, needed);
}

/// Like the compiler of such a device, it fails on any use of the type.
cl_program createProgramWithoutDoubles(cl_context context, cl_uint count, const char **texts,
                                       const size_t *lengths, cl_int *status) {
  std::string source = "#undef cl_khr_fp64\n#define double no_such_type\n";
  for (cl_uint index = 0; index < count; ++index)
    source.append(texts[index],
                  lengths && lengths[index] ? lengths[index] : std::strlen(texts[index]));
  const char *text = source.c_str();
  return pocl.clCreateProgramWithSource(context, 1, &text, nullptr, status);
}

cl_int launchSmallGroups(cl_command_queue queue, cl_kernel kernel, cl_uint axes,
                         const size_t *offset, const size_t *items, const size_t *group,
                         cl_uint waitCount, const cl_event *waitList, cl_event *event) {
  std::size_t members = 1;
  for (cl_uint axis = 0; group && axis < axes; ++axis) {
    if (group[axis] > smallGroupSides[axis])
      return CL_INVALID_WORK_ITEM_SIZE;
    members *= group[axis];
  }
  if (members > smallGroup)
    return CL_INVALID_WORK_GROUP_SIZE;
  cl_ulong localBytes = 0;
  pocl.clGetKernelWorkGroupInfo(kernel, nullptr, CL_KERNEL_LOCAL_MEM_SIZE, sizeof localBytes,
                                &localBytes, nullptr);
  if (localBytes > smallLocalMemory)
    return CL_OUT_OF_RESOURCES;
  return pocl.clEnqueueNDRangeKernel(queue, kernel, axes, offset, items, group, waitCount, waitList,
                                     event);
}

struct Allocations {
  std::mutex mutex;
  std::map<cl_mem, size_t> sizes;
  size_t total = 0;
};

Allocations &allocations() {
  static auto *instance = new Allocations;
  return *instance;
}

cl_mem createSmallBuffer(cl_context context, cl_mem_flags flags, size_t size, void *host,
                         cl_int *status) {
  Allocations &made = allocations();
  std::lock_guard lock(made.mutex);
  if (size > smallBuffer)
    return refuse<cl_mem>(CL_INVALID_BUFFER_SIZE, status);
  if (made.total + size > smallMemory)
    return refuse<cl_mem>(CL_MEM_OBJECT_ALLOCATION_FAILURE, status);
  cl_mem buffer = pocl.clCreateBuffer(context, flags, size, host, status);
  made.total += made.sizes[buffer] = size;
  return buffer;
}

/// It works in place only on whole pages, or with `copying` on none.
cl_mem createIntegratedBuffer(cl_context context, cl_mem_flags flags, size_t size, void *host,
                              cl_int *status) {
  bool isPaged = (reinterpret_cast<std::uintptr_t>(host) | size) % 4096 == 0;
  if ((flags & CL_MEM_USE_HOST_PTR) && (!isPaged || posesAs("copying")))
    flags ^= CL_MEM_USE_HOST_PTR | CL_MEM_COPY_HOST_PTR;
  return pocl.clCreateBuffer(context, flags, size, host, status);
}

cl_int releaseSmallBuffer(cl_mem buffer) {
  Allocations &made = allocations();
  std::lock_guard lock(made.mutex);
  if (auto released = made.sizes.extract(buffer))
    made.total -= released.mapped();
  return pocl.clReleaseMemObject(buffer);
}

/// As a driver does that needs the device in a forked process, it keeps a core busy for ever.
cl_int buildAndStall(cl_program program, cl_uint count, const cl_device_id *devices,
                     const char *options, void (*notify)(cl_program, void *), void *data) {
  pocl.clBuildProgram(program, count, devices, options, notify, data);
  for (;;)
    std::this_thread::yield();
}

} // namespace

void addPoses(cl_icd_dispatch &table) {
  pocl = table;
  table.clGetPlatformInfo = getPlatformInfo;
  table.clGetDeviceInfo = getDeviceInfo;
  if (posesAs("no-doubles"))
    table.clCreateProgramWithSource = createProgramWithoutDoubles;
  if (posesAs("small-groups"))
    table.clEnqueueNDRangeKernel = launchSmallGroups;
  if (posesAs("integrated"))
    table.clCreateBuffer = createIntegratedBuffer;
  if (posesAs("stalling"))
    table.clBuildProgram = buildAndStall;
  if (posesAs("small-memory")) {
    table.clCreateBuffer = createSmallBuffer;
    table.clReleaseMemObject = releaseSmallBuffer;
  }
}

} // namespace faulty
