#include "Device/OpenCl.h"

#include "Device/Device.h"

#include <dlfcn.h>

namespace tornado::runtime {
namespace {

constinit OpenCl entryPoints;

void *openLibrary() {
  // Tools such as Oclgrind preload their own implementation.
  if (dlsym(RTLD_DEFAULT, "clGetPlatformIDs"))
    return RTLD_DEFAULT;
  if (void *library = dlopen("libOpenCL.so.1", RTLD_NOW | RTLD_LOCAL))
    return library;
  throw DeviceError(std::string("OpenCL cannot be loaded (") + dlerror() + ")");
}

void *findFunction(void *library, const char *name) {
  if (void *function = dlsym(library, name))
    return function;
  throw DeviceError(std::string("the OpenCL library is too old: it has no ") + name);
}

std::string describe(cl_int status) {
  switch (status) {
#define TORNADO_NAME(code)                                                                         \
  case code:                                                                                       \
    return #code;
    TORNADO_NAME(CL_DEVICE_NOT_AVAILABLE)
    TORNADO_NAME(CL_MEM_OBJECT_ALLOCATION_FAILURE)
    TORNADO_NAME(CL_OUT_OF_RESOURCES)
    TORNADO_NAME(CL_OUT_OF_HOST_MEMORY)
    TORNADO_NAME(CL_BUILD_PROGRAM_FAILURE)
    TORNADO_NAME(CL_INVALID_VALUE)
    TORNADO_NAME(CL_INVALID_COMMAND_QUEUE)
    TORNADO_NAME(CL_INVALID_BUILD_OPTIONS)
    TORNADO_NAME(CL_INVALID_KERNEL_NAME)
    TORNADO_NAME(CL_INVALID_KERNEL_ARGS)
    TORNADO_NAME(CL_INVALID_ARG_INDEX)
    TORNADO_NAME(CL_INVALID_ARG_SIZE)
    TORNADO_NAME(CL_INVALID_WORK_GROUP_SIZE)
    TORNADO_NAME(CL_INVALID_WORK_ITEM_SIZE)
    TORNADO_NAME(CL_INVALID_GLOBAL_WORK_SIZE)
    TORNADO_NAME(CL_INVALID_BUFFER_SIZE)
#undef TORNADO_NAME
  default:
    return "OpenCL error " + std::to_string(status);
  }
}

} // namespace

void loadOpenCl() {
  void *library = openLibrary();
#define TORNADO_LOAD(name)                                                                         \
  entryPoints.name = reinterpret_cast<decltype(entryPoints.name)>(findFunction(library, #name));
  TORNADO_OPENCL_FUNCTIONS(TORNADO_LOAD)
#undef TORNADO_LOAD
}

const OpenCl &cl() { return entryPoints; }

void check(cl_int status, const char *action) {
  if (status != CL_SUCCESS)
    throw DeviceError(std::string(action) + " failed: " + describe(status));
}

std::string binaryOf(cl_program program) {
  std::string binary(
      queryValue<std::size_t>(cl().clGetProgramInfo, program, CL_PROGRAM_BINARY_SIZES), '\0');
  char *data = binary.data();
  if (binary.empty() || cl().clGetProgramInfo(program, CL_PROGRAM_BINARIES, sizeof data,
                                              static_cast<void *>(&data), nullptr) != CL_SUCCESS)
    return {};
  return binary;
}

bool isOutOfMemory(cl_int status) {
  return status == CL_MEM_OBJECT_ALLOCATION_FAILURE || status == CL_OUT_OF_RESOURCES ||
         status == CL_OUT_OF_HOST_MEMORY;
}

} // namespace tornado::runtime
