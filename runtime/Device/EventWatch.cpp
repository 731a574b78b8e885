#include "Device/EventWatch.h"

#include "Device/DriverUse.h"

#include <algorithm>

namespace tornado::runtime {
namespace {

/// Drops the leading events that have completed. Returns CL_SUCCESS unless the next has failed.
cl_int dropCompleted(std::deque<SharedEvent> &events) {
  for (; !events.empty(); events.pop_front()) {
    cl_int state = CL_COMPLETE;
    if (cl_int status = cl().clGetEventInfo(events.front().get(), CL_EVENT_COMMAND_EXECUTION_STATUS,
                                            sizeof state, &state, nullptr);
        status != CL_SUCCESS)
      return status;
    if (state != CL_COMPLETE)
      return std::min(state, CL_SUCCESS);
  }
  return CL_SUCCESS;
}

} // namespace

SharedEvent EventWatch::add(cl_event event) {
  if (!event)
    return nullptr;
  return own->emplace_back(event, [](cl_event unused) {
    if (DriverUse use; use.granted())
      cl().clReleaseEvent(unused);
  });
}

void EventWatch::follow(const EventWatch &other) {
  auto include = [&](const std::shared_ptr<Events> &events) {
    if (events != own && !events->empty() && std::ranges::count(followed, events) == 0)
      followed.push_back(events);
  };
  include(other.own);
  std::ranges::for_each(other.followed, include);
}

cl_int EventWatch::settle() {
  cl_int status = dropCompleted(*own);
  for (const std::shared_ptr<Events> &events : followed)
    status = std::min(status, dropCompleted(*events));
  followed.clear();
  return status;
}

} // namespace tornado::runtime
