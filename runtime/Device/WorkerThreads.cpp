#include "Device/WorkerThreads.h"

#include "Support/Files.h"
#include "Support/Text.h"

#include <vector>

#include <pthread.h>
#include <sched.h>
#include <sys/prctl.h>
#include <unistd.h>

namespace tornado::runtime {
namespace {

constexpr std::size_t workerStackBytes = 2 << 20;

std::vector<pid_t> findWorkers() {
  std::vector<pid_t> workers = listThreads();
  std::erase_if(workers, [](pid_t thread) {
    std::string name;
    readFile("/proc/self/task/" + std::to_string(thread) + "/comm", SIZE_MAX, name);
    return trimmed(name) != helperName || thread == gettid();
  });
  return workers;
}

void setDefaultStackBytes(std::size_t bytes) {
  if (pthread_attr_t attributes; pthread_getattr_default_np(&attributes) == 0) {
    pthread_attr_setstacksize(&attributes, bytes);
    pthread_setattr_default_np(&attributes);
    pthread_attr_destroy(&attributes);
  }
}

} // namespace

std::size_t defaultStackBytes() {
  std::size_t bytes = 0;
  if (pthread_attr_t attributes; pthread_getattr_default_np(&attributes) == 0) {
    pthread_attr_getstacksize(&attributes, &bytes);
    pthread_attr_destroy(&attributes);
  }
  return bytes;
}

WorkerThreads::WorkerThreads() {
  prctl(PR_GET_NAME, ownName.data());
  prctl(PR_SET_NAME, helperName);
  if (std::size_t bytes = defaultStackBytes(); bytes < workerStackBytes) {
    smallStackBytes = bytes;
    setDefaultStackBytes(workerStackBytes);
  }
}

WorkerThreads::~WorkerThreads() {
  if (smallStackBytes)
    setDefaultStackBytes(smallStackBytes);
  prctl(PR_SET_NAME, ownName.data());
}

void WorkerThreads::spreadOverCores(unsigned expected) const {
  // Among more, two on one core cost little, and one that cannot leave a busy core costs much.
  constexpr unsigned mostBound = 4;
  if (expected > mostBound)
    return;
  cpu_set_t usable;
  if (sched_getaffinity(0, sizeof usable, &usable) != 0 || unsigned(CPU_COUNT(&usable)) != expected)
    return;
  std::vector<pid_t> workers = findWorkers();
  if (workers.size() != expected)
    return;
  for (int core = 0; !workers.empty(); ++core) {
    if (!CPU_ISSET(core, &usable))
      continue;
    cpu_set_t own;
    CPU_ZERO(&own);
    CPU_SET(core, &own);
    sched_setaffinity(workers.back(), sizeof own, &own);
    workers.pop_back();
  }
}

} // namespace tornado::runtime
