#include "Device/Errand.h"

#include "Device/DriverUse.h"
#include "Device/ProcessState.h"
#include "Support/Shield.h"

#include <tuple>

#include <unistd.h>

namespace tornado::runtime {

void Errand::start(const std::function<void()> &job) {
  wait();
  // A signal could come while the driver has the handler, and a driver needs the loader's lock.
  if (handlesSignals() || isInsideDlopen())
    return job();
  isDone = false;
  process = getpid();
  try {
    HelperMark mark;
    thread = std::make_unique<std::thread>([this, job] {
      DriverUse use;
      begun.release();
      shielded([&] { job(); });
      isDone = true;
    });
    // From here on, an exit waits for the job.
    begun.acquire();
  } catch (const std::system_error &) {
    job();
  }
}

void Errand::wait() {
  if (!thread)
    return;
  shielded([this] {
    if (process == getpid())
      thread->join();
    else // A forked child has no such thread.
      std::ignore = thread.release();
    thread.reset();
  });
}

} // namespace tornado::runtime
