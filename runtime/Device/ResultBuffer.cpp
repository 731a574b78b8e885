#include "Device/ResultBuffer.h"

#include <cstring>

namespace tornado::runtime {

DeviceMemory createResultBuffer(cl_context context, cl_device_id device) {
  using Creator = cl_mem (*)(cl_context, cl_mem_flags, cl_bitfield, std::size_t, void *, cl_int *);
  constexpr cl_bitfield locatedOnHost = 1; // CL_MEM_LOCATION_HOST_NV, which few headers have.

  std::string extensions = queryText(cl().clGetDeviceInfo, device, CL_DEVICE_EXTENSIONS);
  if (extensions.find("cl_nv_create_buffer") == std::string::npos)
    return nullptr;
  cl_platform_id platform = nullptr;
  cl().clGetDeviceInfo(device, CL_DEVICE_PLATFORM, sizeof(cl_platform_id),
                       static_cast<void *>(&platform), nullptr);
  auto create = reinterpret_cast<Creator>(
      cl().clGetExtensionFunctionAddressForPlatform(platform, "clCreateBufferNV"));
  cl_int status = CL_INVALID_OPERATION;
  cl_mem memory = create ? create(context, CL_MEM_READ_WRITE, locatedOnHost, resultBufferBytes,
                                  nullptr, &status)
                         : nullptr;
  return status == CL_SUCCESS ? unpooled(memory) : nullptr;
}

cl_int readResultBuffer(cl_command_queue queue, cl_mem resultBuffer, std::size_t offset, void *to,
                        std::size_t bytes) {
  cl_int status = CL_SUCCESS;
  void *mapped = cl().clEnqueueMapBuffer(queue, resultBuffer, CL_TRUE, CL_MAP_READ, 0,
                                         offset + bytes, 0, nullptr, nullptr, &status);
  if (status != CL_SUCCESS)
    return status;
  std::memcpy(to, static_cast<std::byte *>(mapped) + offset, bytes);
  return cl().clEnqueueUnmapMemObject(queue, resultBuffer, mapped, 0, nullptr, nullptr);
}

} // namespace tornado::runtime
