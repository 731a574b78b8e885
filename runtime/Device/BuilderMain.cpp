// What the shared library does when it is run as a program: it builds kernels for its parent.
// Being its own helper, it works wherever it is copied. None of its constructors has run here.
#include "Device/Channel.h"
#include "Device/Hardware.h"
#include "Device/OpenCl.h"
#include "Device/StallWatch.h"
#include "Support/Stopwatch.h"
#include "Support/Text.h"

#include <csignal>
#include <mutex>
#include <span>

#include <malloc.h>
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

struct Request {
  std::string options, source;
};

/// Nothing once the parent has no more.
std::optional<Request> takeRequest(const Channel &parent) {
  std::optional<std::string> options = awaitRequest(parent),
                             source = options ? parent.receive() : std::nullopt;
  return source && parent.send("") ? std::optional(Request{*options, *source}) : std::nullopt;
}

/// A build and its watch may both answer, and the parent takes the first.
void answer(const Channel &parent, const std::string &binary) {
  static constinit std::mutex mutex;
  std::lock_guard lock(mutex);
  parent.send(binary);
}

cl_program build(const Request &request, const Channel &parent, cl_context context) {
  const char *text = request.source.c_str();
  cl_program program = cl().clCreateProgramWithSource(context, 1, &text, nullptr, nullptr);
  bool isBuilt = program && cl().clBuildProgram(program, 0, nullptr, request.options.c_str(),
                                                nullptr, nullptr) == CL_SUCCESS;
  answer(parent, isBuilt ? binaryOf(program) : "");
  return program;
}

long heapBytes() {
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wdeprecated-declarations"
  // Its successor is too new for glibc 2.28, and a count that wraps round still shows a change.
  const struct mallinfo heap = mallinfo();
#pragma GCC diagnostic pop
  return long(heap.uordblks) + heap.hblkhd;
}

/// A forked child cannot reach the device, and waits for ever if loading its kernel needs that. An
/// empty binary has the parent build the kernel.
void *watchBuild(void *channel) {
  constexpr int sampleMilliseconds = 50;
  const auto &parent = *static_cast<const Channel *>(channel);
  Stopwatch stopwatch;
  StallWatch watch(heapBytes());
  for (pollfd end{parent.socket, POLLRDHUP, 0}; poll(&end, 1, sampleMilliseconds) == 0;)
    if (watch.hasStalled(stopwatch.seconds(), heapBytes())) {
      answer(parent, "");
      break;
    }
  _exit(1);
}

void forkForEachKernel(const Channel &parent, cl_context context) {
  std::signal(SIGCHLD, SIG_IGN);
  while (std::optional<int> socket = isAsked(parent) ? parent.receiveSocket() : std::nullopt) {
    if (fork() == 0) {
      close(parent.socket);
      Channel own{*socket};
      std::optional<Request> request = takeRequest(own);
      // Releasing the program would need the device too.
      if (pthread_t watch = 0; request && pthread_create(&watch, nullptr, watchBuild, &own) == 0)
        build(*request, own, context);
      else
        answer(own, "");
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
    while (std::optional<Request> request = takeRequest(parent))
      Owned<cl_program> released(build(*request, parent, context));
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
