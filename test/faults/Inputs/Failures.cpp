// Numbers the calls, and makes the chosen one fail.
#include "Layer.h"

#include <algorithm>
#include <atomic>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <mutex>
#include <sstream>
#include <string>
#include <vector>

namespace faulty {
namespace {

enum class Outcome { Passes, Refused, Late };

cl_icd_dispatch healthy;
std::atomic<cl_event> failedEvent;

class Script {
public:
  Script() {
    if (const char *path = std::getenv("FAULTY_CALLS"))
      list = std::fopen(path, "we");
    if (const char *failure = std::getenv("FAULTY_FAIL"))
      std::istringstream(failure) >> failingCall >> manner;
  }

  Outcome next(const char *function, bool isQueued) {
    std::lock_guard lock(mutex);
    ++calls;
    if (list) {
      std::fprintf(list, "%s refused lost%s\n", function, isQueued ? " late" : "");
      std::fflush(list);
    }
    if (calls == failingCall)
      return manner == "late" && isQueued ? Outcome::Late : Outcome::Refused;
    return manner == "lost" && calls > failingCall ? Outcome::Refused : Outcome::Passes;
  }

private:
  std::mutex mutex;
  std::FILE *list = nullptr;
  unsigned long calls = 0, failingCall = 0;
  std::string manner;
};

/// Never destroyed, since calls may come during exit.
Script &script() {
  static auto *instance = new Script;
  return *instance;
}

/// A marker takes the command's place. Its event is never freed, so that no other has its address.
cl_int failLate(cl_command_queue queue, cl_event *event) {
  if (!event)
    return CL_SUCCESS;
  cl_int status = healthy.clEnqueueMarkerWithWaitList(queue, 0, nullptr, event);
  healthy.clRetainEvent(*event);
  failedEvent = *event;
  return status;
}

/// How the host learns that a function's work is done.
enum class End { Return, Event, EventUnlessBlocking };

template <auto entry, End end, class Function> struct Interposer;

template <auto entry, End end, class Result, class... Arguments>
struct Interposer<entry, end, Result (*)(Arguments...)> {
  static inline const char *name;
  static inline Result (*next)(Arguments...);

  static Result call(Arguments... arguments) {
    [[maybe_unused]] std::tuple all(arguments...);
    bool isQueued = end == End::Event;
    if constexpr (end == End::EventUnlessBlocking)
      isQueued = !std::get<2>(all);
    Outcome outcome = script().next(name, isQueued);
    if constexpr (end != End::Return)
      if (outcome == Outcome::Late)
        return failLate(std::get<0>(all), std::get<cl_event *>(all));
    // Not for want of memory, or the runtime would repeat the call at once.
    return outcome == Outcome::Refused ? refuse<Result>(CL_INVALID_OPERATION, arguments...)
                                       : next(arguments...);
  }
};

template <auto entry, End end> void interpose(cl_icd_dispatch &table, const char *name) {
  using Own = Interposer<entry, end, std::remove_reference_t<decltype(table.*entry)>>;
  Own::name = name;
  Own::next = table.*entry;
  table.*entry = Own::call;
}

cl_int getEventInfo(cl_event event, cl_event_info key, size_t size, void *value, size_t *needed) {
  cl_int status = healthy.clGetEventInfo(event, key, size, value, needed);
  if (event == failedEvent && key == CL_EVENT_COMMAND_EXECUTION_STATUS && value &&
      *static_cast<cl_int *>(value) == CL_COMPLETE)
    *static_cast<cl_int *>(value) = CL_OUT_OF_RESOURCES;
  return status;
}

cl_int waitForEvents(cl_uint count, const cl_event *events) {
  cl_int status = healthy.clWaitForEvents(count, events);
  return std::count(events, events + count, failedEvent.load()) != 0
             ? CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST
             : status;
}

/// New memory is not zero, so that a command that was dropped shows in the results.
cl_mem createSoiledBuffer(cl_context context, cl_mem_flags flags, size_t size, void *host,
                          cl_int *status) {
  if (host)
    return healthy.clCreateBuffer(context, flags, size, host, status);
  std::vector<char> dirt(size, 0x5a);
  return healthy.clCreateBuffer(context, flags | CL_MEM_COPY_HOST_PTR, size, dirt.data(), status);
}

} // namespace

void addFailures(cl_icd_dispatch &table) {
  healthy = table;
  table.clGetEventInfo = getEventInfo;
  table.clWaitForEvents = waitForEvents;
  table.clCreateBuffer = createSoiledBuffer;

#define FAULTY(function, end) interpose<&cl_icd_dispatch::function, End::end>(table, #function)
  FAULTY(clGetPlatformIDs, Return);
  FAULTY(clGetPlatformInfo, Return);
  FAULTY(clGetDeviceIDs, Return);
  FAULTY(clGetDeviceInfo, Return);
  FAULTY(clCreateContext, Return);
  FAULTY(clCreateCommandQueue, Return);
  FAULTY(clCreateBuffer, Return);
  FAULTY(clCreateProgramWithSource, Return);
  FAULTY(clCreateProgramWithBinary, Return);
  FAULTY(clBuildProgram, Return);
  FAULTY(clGetProgramInfo, Return);
  FAULTY(clGetProgramBuildInfo, Return);
  FAULTY(clCreateKernel, Return);
  FAULTY(clGetKernelWorkGroupInfo, Return);
  FAULTY(clSetKernelArg, Return);
  FAULTY(clGetEventInfo, Return);
  FAULTY(clGetEventProfilingInfo, Return);
  FAULTY(clWaitForEvents, Return);
  FAULTY(clFlush, Return);
  FAULTY(clFinish, Return);
  FAULTY(clEnqueueMapBuffer, Return);
  FAULTY(clEnqueueUnmapMemObject, Return);
  FAULTY(clEnqueueMarkerWithWaitList, Return);
  FAULTY(clEnqueueBarrierWithWaitList, Return);
  FAULTY(clEnqueueNDRangeKernel, Event);
  FAULTY(clEnqueueFillBuffer, Event);
  FAULTY(clEnqueueCopyBuffer, Event);
  FAULTY(clEnqueueReadBuffer, EventUnlessBlocking);
  FAULTY(clEnqueueReadBufferRect, EventUnlessBlocking);
  FAULTY(clEnqueueWriteBuffer, EventUnlessBlocking);
  FAULTY(clEnqueueWriteBufferRect, EventUnlessBlocking);
#undef FAULTY
}

} // namespace faulty
