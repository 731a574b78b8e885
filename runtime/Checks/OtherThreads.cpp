#include "Checks/OtherThreads.h"

#include <atomic>

#include <sys/stat.h>

namespace tornado::runtime {
namespace {

constinit std::atomic<long> threadsOfDrivers = 0;
constinit std::atomic<bool> hasSeenThreads = false;
constinit thread_local bool isInDriver = false;

long threadsBesideThis() {
  // The folder has a link from each thread, from its parent and from itself.
  struct stat folder{};
  return stat("/proc/self/task", &folder) == 0 ? long(folder.st_nlink) - 3 : 0;
}

} // namespace

bool programHasThreads() {
  if (!isInDriver && threadsBesideThis() > threadsOfDrivers)
    hasSeenThreads = true;
  return hasSeenThreads;
}

ThreadsOfDrivers::ThreadsOfDrivers() {
  programHasThreads();
  isInDriver = true;
}

ThreadsOfDrivers::~ThreadsOfDrivers() {
  threadsOfDrivers = threadsBesideThis();
  isInDriver = false;
}

} // namespace tornado::runtime
