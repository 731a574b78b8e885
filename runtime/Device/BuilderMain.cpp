// What the shared library does when it is run as a program: it builds kernels for its parent.
// Being its own helper, it works wherever it is copied. None of its constructors has run here.
#include "Device/Channel.h"
#include "Device/Hardware.h"
#include "Device/OpenCl.h"
#include "Support/Text.h"

#include <csignal>
#include <span>

#include <poll.h>
#include <pthread.h>
#include <unistd.h>

namespace tornado::runtime {
namespace {

cl_device_id deviceNamed(std::span<const cl_platform_id> platforms, const std::string &platformName,
                         const std::string &name) {
  for (auto *platform : platforms)
    if (trimmed(queryText(cl().clGetPlatformInfo, platform, CL_PLATFORM_NAME)) == platformName)
      for (auto *device :
           listHandles<cl_device_id>(cl().clGetDeviceIDs, platform, CL_DEVICE_TYPE_ALL))
        if (trimmed(queryText(cl().clGetDeviceInfo, device, CL_DEVICE_NAME)) == name)
          return device;
  return nullptr;
}

/// A builder stays for the kernels that come late. Also, a context's end holds up the allocations
/// of all processes, and most of those follow straight after the builds.
bool isAsked(const Channel &parent) {
  constexpr int idleMilliseconds = 3000;
  pollfd request{parent.socket, POLLIN, 0};
  return poll(&request, 1, idleMilliseconds) != 0;
}

std::optional<std::string> awaitRequest(const Channel &parent) {
  return isAsked(parent) ? parent.receive() : std::nullopt;
}

/// Null once the parent has no more requests.
cl_program answerRequest(const Channel &parent, cl_context context) {
  std::optional<std::string> options = awaitRequest(parent),
                             source = options ? parent.receive() : std::nullopt;
  if (!source || !parent.send(""))
    return nullptr;
  const char *text = source->c_str();
  cl_program program = cl().clCreateProgramWithSource(context, 1, &text, nullptr, nullptr);
  bool isBuilt = program && cl().clBuildProgram(program, 0, nullptr, options->c_str(), nullptr,
                                                nullptr) == CL_SUCCESS;
  parent.send(isBuilt ? binaryOf(program) : "");
  return program;
}

/// A forked child lacks the driver's threads, and could wait for one of them for ever. So it ends
/// when its parent does, or after long enough. An empty binary has the parent build the kernel.
void *watchBuild(void *channel) {
  constexpr int patienceMilliseconds = 10'000;
  const auto &parent = *static_cast<const Channel *>(channel);
  if (pollfd end{parent.socket, POLLRDHUP, 0}; poll(&end, 1, patienceMilliseconds) == 0)
    parent.send("");
  _exit(1);
}

void forkForEachKernel(const Channel &parent, cl_context context) {
  std::signal(SIGCHLD, SIG_IGN);
  while (std::optional<int> socket = isAsked(parent) ? parent.receiveSocket() : std::nullopt) {
    if (fork() == 0) {
      close(parent.socket);
      Channel own{*socket};
      // Releasing the program would need the device, which only the forking process can reach.
      if (pthread_t watch = 0; pthread_create(&watch, nullptr, watchBuild, &own) == 0)
        answerRequest(own, context);
      _exit(0);
    }
    close(*socket);
  }
}

void serve(Channel parent) {
  // NVIDIA's driver makes contexts one after another, and each far sooner with only one channel.
  setenv("CUDA_DEVICE_MAX_CONNECTIONS", "1", 1);
  loadOpenCl();
  // The drivers start here, while the parent still looks for its device.
  std::vector platforms = listHandles<cl_platform_id>(cl().clGetPlatformIDs);
  std::optional<std::string> platform = awaitRequest(parent),
                             name = platform ? parent.receive() : std::nullopt;
  cl_device_id device = name ? deviceNamed(platforms, *platform, *name) : nullptr;
  cl_context context =
      device ? cl().clCreateContext(nullptr, 1, &device, nullptr, nullptr, nullptr) : nullptr;
  if (context && traitsOfDriver(*platform).buildsAfterFork)
    forkForEachKernel(parent, context);
  else if (context)
    while (Owned<cl_program>(answerRequest(parent, context))) {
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
  // Others may wait for the program to close a pipe that this process has inherited.
  constexpr long closeRange = 436; // SYS_close_range, which older headers lack.
  syscall(closeRange, STDERR_FILENO + 1, ~0U, 0);
  try {
    tornado::runtime::serve({STDIN_FILENO});
  } catch (const std::exception &) {
    _exit(1);
  }
  _exit(0);
}
