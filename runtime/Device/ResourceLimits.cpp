#include "Device/ResourceLimits.h"

#include "Device/Device.h"
#include "Device/WorkerThreads.h"

#include <fcntl.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <unistd.h>

namespace tornado::runtime {
namespace {

constexpr std::size_t mebibyte = 1 << 20;
/// Tornado takes at most one part in so many of the memory that a limit leaves.
constexpr std::size_t partsOfRoom = 4;

rlim_t limitOf(int resource) {
  rlimit limit{};
  return getrlimit(resource, &limit) == 0 ? limit.rlim_cur : RLIM_INFINITY;
}

[[noreturn]] void refuseFor(const std::string &limit) {
  throw DeviceError("the process's limit on " + limit + " leaves too little for OpenCL");
}

void requireMemory(std::size_t bytes) {
  bool limitsData = limitOf(RLIMIT_DATA) != RLIM_INFINITY;
  if (!limitsData && limitOf(RLIMIT_AS) == RLIM_INFINITY)
    return;
  // Linux counts what a limit leaves, and only pages that can be written count as data.
  void *trial = mmap(nullptr, bytes, limitsData ? PROT_READ | PROT_WRITE : PROT_NONE,
                     MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
  if (trial == MAP_FAILED)
    refuseFor("memory (ulimit -v or -d)");
  munmap(trial, bytes);
}

void requireDescriptors() {
  constexpr std::size_t needed = 32;
  std::vector<int> opened;
  opened.reserve(needed);
  int file = 0;
  while (opened.size() < needed && (file = open("/", O_PATH | O_CLOEXEC)) >= 0)
    opened.push_back(file);
  bool areExhausted = file < 0 && errno == EMFILE;
  for (int each : opened)
    close(each);
  if (areExhausted)
    refuseFor("open files (ulimit -n)");
}

} // namespace

void requireRoomToStart() {
  // A CPU's driver maps a compiler, and has a thread for each core with an arena and buffers.
  constexpr std::size_t forCompiler = 1024 * mebibyte, forThread = 96 * mebibyte, otherThreads = 16;
  auto cores = std::size_t(sysconf(_SC_NPROCESSORS_ONLN));
  requireMemory(partsOfRoom * (forCompiler + cores * (forThread + defaultStackBytes())));
  if (limitOf(RLIMIT_NPROC) < partsOfRoom * (cores + otherThreads))
    refuseFor("processes (ulimit -u)");
  requireRoomToBuild();
}

void requireRoomToBuild() {
  constexpr std::size_t forBuild = 512 * mebibyte, largestFile = 16 * mebibyte;
  requireMemory(forBuild);
  requireDescriptors();
  if (limitOf(RLIMIT_FSIZE) < largestFile)
    refuseFor("the size of files (ulimit -f)");
}

void requireRoomForBuffer(std::size_t bytes) {
  if (bytes >= mebibyte)
    requireMemory(partsOfRoom * bytes);
}

} // namespace tornado::runtime
