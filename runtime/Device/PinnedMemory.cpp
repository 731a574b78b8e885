#include "Device/PinnedMemory.h"

namespace tornado::runtime {

PinnedMemory pinMemory(cl_context context, cl_command_queue queue, std::size_t size) {
  cl_int status = CL_SUCCESS;
  cl_mem buffer = cl().clCreateBuffer(context, CL_MEM_READ_WRITE | CL_MEM_ALLOC_HOST_PTR, size,
                                      nullptr, &status);
  if (status != CL_SUCCESS)
    return {};
  void *mapped = cl().clEnqueueMapBuffer(queue, buffer, CL_TRUE, CL_MAP_READ | CL_MAP_WRITE, 0,
                                         size, 0, nullptr, nullptr, &status);
  if (status == CL_SUCCESS)
    return {buffer, static_cast<std::byte *>(mapped)};
  cl().clReleaseMemObject(buffer);
  return {};
}

} // namespace tornado::runtime
