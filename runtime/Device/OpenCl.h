#ifndef TORNADO_RUNTIME_DEVICE_OPENCL_H
#define TORNADO_RUNTIME_DEVICE_OPENCL_H

#define CL_TARGET_OPENCL_VERSION 120
#include <CL/cl.h>

#include <memory>
#include <string>
#include <type_traits>
#include <vector>

// clang-format off
#define TORNADO_OPENCL_FUNCTIONS(X) \
  X(clBuildProgram) X(clCreateBuffer) X(clCreateCommandQueue) \
  X(clCreateContext) X(clCreateKernel) X(clCreateProgramWithBinary) \
  X(clCreateProgramWithSource) X(clEnqueueFillBuffer) X(clEnqueueMapBuffer) \
  X(clEnqueueNDRangeKernel) X(clEnqueueReadBuffer) X(clEnqueueReadBufferRect) \
  X(clEnqueueUnmapMemObject) X(clEnqueueWriteBuffer) X(clFinish) \
  X(clGetDeviceIDs) X(clGetDeviceInfo) X(clGetEventInfo) \
  X(clGetEventProfilingInfo) X(clGetKernelWorkGroupInfo) X(clGetPlatformIDs) \
  X(clGetPlatformInfo) X(clGetProgramBuildInfo) X(clGetProgramInfo) \
  X(clReleaseCommandQueue) X(clReleaseEvent) X(clReleaseMemObject) \
  X(clReleaseProgram) X(clSetKernelArg) X(clFlush) \
  X(clEnqueueCopyBuffer) X(clEnqueueWriteBufferRect) X(clWaitForEvents) \
  X(clEnqueueMarkerWithWaitList) X(clEnqueueBarrierWithWaitList) \
  X(clGetKernelInfo) X(clGetKernelArgInfo) X(clGetExtensionFunctionAddressForPlatform)
// clang-format on

namespace tornado::runtime {

/// The entry points that Tornado uses.
struct OpenCl {
// NOLINTNEXTLINE(bugprone-macro-parentheses)
#define TORNADO_DECLARE(name) decltype(&::name) name = nullptr;
  TORNADO_OPENCL_FUNCTIONS(TORNADO_DECLARE)
#undef TORNADO_DECLARE
};

/// Finds the entry points. Call it once, before `cl`. Throws DeviceError if there is no OpenCL.
void loadOpenCl();

const OpenCl &cl();

/// Throws a DeviceError that says which action failed, unless the status is CL_SUCCESS.
void check(cl_int status, const char *action);

bool isOutOfMemory(cl_int status);

/// The text that one of the clGet...Info functions gives, or nothing.
template <class Query, class... Keys> std::string queryText(Query query, Keys... keys) {
  std::size_t size = 0;
  if (query(keys..., 0, nullptr, &size) != CL_SUCCESS)
    return {};
  std::string text(size + 1, '\0');
  query(keys..., size, text.data(), nullptr);
  text.resize(text.find('\0'));
  return text;
}

/// The value that one of the clGet...Info functions gives, or zero.
template <class T, class Query, class... Keys> T queryValue(Query query, Keys... keys) {
  T value{};
  return query(keys..., sizeof value, &value, nullptr) == CL_SUCCESS ? value : T{};
}

/// The handles that clGetPlatformIDs or clGetDeviceIDs gives.
template <class Handle, class Query, class... Keys>
std::vector<Handle> listHandles(Query query, Keys... keys) {
  cl_uint count = 0;
  if (query(keys..., 0, nullptr, &count) != CL_SUCCESS || count == 0)
    return {};
  std::vector<Handle> handles(count);
  if (query(keys..., count, handles.data(), nullptr) != CL_SUCCESS)
    return {};
  return handles;
}

/// Of a program that has been built for one device. Empty if the driver gives none.
std::string binaryOf(cl_program program);

struct OpenClReleaser {
  void operator()(cl_program program) const { cl().clReleaseProgram(program); }
  void operator()(cl_event event) const { cl().clReleaseEvent(event); }
};

template <class Handle>
using Owned = std::unique_ptr<std::remove_pointer_t<Handle>, OpenClReleaser>;

} // namespace tornado::runtime

#endif
