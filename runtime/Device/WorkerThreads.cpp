#include "Device/WorkerThreads.h"

#include "Support/Files.h"
#include "Support/Text.h"

#include <filesystem>
#include <vector>

#include <sched.h>
#include <sys/prctl.h>
#include <unistd.h>

namespace tornado::runtime {
namespace {

constexpr const char *workerName = "tornado-device";

std::vector<pid_t> findWorkers() {
  std::vector<pid_t> workers;
  std::error_code error;
  for (std::filesystem::directory_iterator task("/proc/self/task", error), end;
       !error && task != end; task.increment(error)) {
    std::string name;
    readFile(task->path() / "comm", SIZE_MAX, name);
    if (pid_t thread = std::stoi(task->path().filename());
        trimmed(name) == workerName && thread != gettid())
      workers.push_back(thread);
  }
  return workers;
}

} // namespace

WorkerThreads::WorkerThreads() {
  prctl(PR_GET_NAME, ownName.data());
  prctl(PR_SET_NAME, workerName);
}

WorkerThreads::~WorkerThreads() { prctl(PR_SET_NAME, ownName.data()); }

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
