#ifndef TORNADO_RUNTIME_DEVICE_EVENTWATCH_H
#define TORNADO_RUNTIME_DEVICE_EVENTWATCH_H

#include "Device/OpenCl.h"

#include <deque>
#include <vector>

namespace tornado::runtime {

using SharedEvent = std::shared_ptr<std::remove_pointer_t<cl_event>>;

/// Finds the commands that failed after a queue had accepted them. OpenCL tells of those only in
/// their events: `clFinish` succeeds, and so may a later read of what they should have written.
class EventWatch {
public:
  /// Takes over the event, which may be null.
  SharedEvent add(cl_event event);
  /// From now on, the failures of the other queue, and of those that it follows, count here too.
  void follow(const EventWatch &other);
  bool empty() const { return own->empty() && followed.empty(); }

  /// For a queue that has just finished. Returns a failure, or else CL_SUCCESS.
  cl_int settle();

private:
  /// Oldest first.
  using Events = std::deque<SharedEvent>;

  std::shared_ptr<Events> own = std::make_shared<Events>();
  std::vector<std::shared_ptr<Events>> followed;
};

} // namespace tornado::runtime

#endif
