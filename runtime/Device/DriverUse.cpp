#include "Device/DriverUse.h"

#include "Support/Shield.h"

#include <array>
#include <atomic>
#include <cstdlib>

#include <pthread.h>
#include <unistd.h>

namespace tornado::runtime {
namespace {

// No locks here, since a fork or an exit may come at any moment.
constinit std::atomic<bool> forked = false, closed = false;
constinit std::atomic<unsigned> allUses = 0;
constinit std::atomic<void (*)()> finishWork = nullptr;
constinit std::array<std::atomic<int (*)()>, 4> releasers{};
constinit thread_local unsigned ownUses = 0;
constinit thread_local bool isExiting = false;

bool othersAreUsing() { return !forked && allUses > ownUses; }

void closeAndWait() {
  closed = isExiting = true;
  while (othersAreUsing())
    usleep(500);
  for (auto &slot : releasers)
    if (auto *release = slot.exchange(nullptr); release && !forked && ownUses == 0)
      release();
}

/// A build that is under way has registered exit handlers that would run before ours. The exiting
/// thread's thread-local destructors run earlier still.
struct EarlyExitWatch {
  ~EarlyExitWatch() { shielded(closeIfOthersAreUsing); }
};

__attribute__((constructor)) void watchMainThread() {
  if (gettid() == getpid()) {
    [[maybe_unused]] thread_local EarlyExitWatch watch;
  }
}

} // namespace

DriverUse::DriverUse() {
  static pthread_once_t once = PTHREAD_ONCE_INIT;
  pthread_once(&once, [] { pthread_atfork(nullptr, nullptr, [] { forked = true; }); });
  // Counting comes first, so that either this thread sees `closed` or the closing one sees it.
  allUses++;
  if (forked)
    refusal = "the process was forked after OpenCL had started";
  else if (closed && ownUses == 0)
    refusal = "the process is exiting, and OpenCL has shut down";
  if (granted())
    ownUses++;
  else
    allUses--;
}

DriverUse::~DriverUse() {
  if (granted()) {
    ownUses--;
    allUses--;
  }
}

bool anotherThreadIsExiting() { return closed && !isExiting && !forked; }

void finishBeforeExit(void (*finish)()) { finishWork = finish; }

void releaseBeforeExit(int (*release)()) {
  for (auto &slot : releasers)
    if (int (*held)() = nullptr; slot.compare_exchange_strong(held, release) || held == release)
      return;
}

void closeIfOthersAreUsing() {
  if (auto *finish = finishWork.load())
    finish();
  if (othersAreUsing())
    closeAndWait();
}

void closeBeforeDriverTearDown() {
  std::atexit([] { shielded(closeAndWait); });
}

} // namespace tornado::runtime
