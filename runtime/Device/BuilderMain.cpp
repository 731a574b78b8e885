// What the shared library does when it is run as a program: it builds kernels for its parent.
// Being its own helper, it works wherever it is copied. None of its constructors has run here.
#include "Device/Channel.h"
#include "Device/OpenCl.h"
#include "Support/Text.h"

#include <unistd.h>

namespace tornado::runtime {
namespace {

cl_device_id deviceNamed(const std::string &platformName, const std::string &name) {
  for (auto *platform : listHandles<cl_platform_id>(cl().clGetPlatformIDs))
    if (trimmed(queryText(cl().clGetPlatformInfo, platform, CL_PLATFORM_NAME)) == platformName)
      for (auto *device :
           listHandles<cl_device_id>(cl().clGetDeviceIDs, platform, CL_DEVICE_TYPE_ALL))
        if (trimmed(queryText(cl().clGetDeviceInfo, device, CL_DEVICE_NAME)) == name)
          return device;
  return nullptr;
}

std::string compile(cl_context context, const std::string &source, const std::string &options) {
  const char *text = source.c_str();
  Owned<cl_program> program(cl().clCreateProgramWithSource(context, 1, &text, nullptr, nullptr));
  bool isBuilt = program && cl().clBuildProgram(program.get(), 0, nullptr, options.c_str(), nullptr,
                                                nullptr) == CL_SUCCESS;
  return isBuilt ? binaryOf(program.get()) : "";
}

void serve(Channel parent) {
  std::optional<std::string> platform = parent.receive(), name = parent.receive();
  loadOpenCl();
  cl_device_id device = platform && name ? deviceNamed(*platform, *name) : nullptr;
  cl_context context =
      device ? cl().clCreateContext(nullptr, 1, &device, nullptr, nullptr, nullptr) : nullptr;
  for (bool isHeard = context && parent.send(""); isHeard;) {
    std::optional<std::string> options = parent.receive(), source = parent.receive();
    isHeard = options && source && parent.send(compile(context, *source, *options));
  }
}

} // namespace
} // namespace tornado::runtime

#ifdef __x86_64__
// An entry point has no return address on its stack.
__attribute__((force_align_arg_pointer))
#endif
__attribute__((noreturn)) void
runTornadoBuilder() __asm__("runTornadoBuilder");

void runTornadoBuilder() {
  // As an orphan, it needs nobody to wait while the driver shuts down.
  if (fork() != 0)
    _exit(0);
  try {
    tornado::runtime::serve({STDIN_FILENO});
  } catch (const std::exception &) {
    _exit(1);
  }
  _exit(0);
}
