#include "Device/LastThread.h"

#include "Device/DriverUse.h"
#include "Device/HelperThreads.h"
#include "Support/Shield.h"

#include <algorithm>
#include <atomic>
#include <cstdlib>

#include <pthread.h>
#include <unistd.h>

namespace tornado::runtime {
namespace {

enum WatchReason : unsigned { HasLastingThreads = 1, HasMainEnded = 2 };

constinit std::atomic<unsigned> watchReasons = 0;
constinit pthread_key_t mainThreadKey{};
constinit sigset_t mainThreadMask{};

/// Linux tells nobody of the end of a thread that is not joined.
void *exitWhenAlone(void *) {
  constexpr useconds_t longestPause = 50'000;
  for (useconds_t pause = 500; !shielded(areOnlyHelpersLeft);
       pause = std::min(2 * pause, longestPause))
    usleep(pause);
  // The exit handlers are the program's code.
  pthread_sigmask(SIG_SETMASK, &mainThreadMask, nullptr);
  shielded(closeIfOthersAreUsing);
  std::exit(0);
}

void addWatchReason(WatchReason reason) {
  if (watchReasons.fetch_or(reason) != ((HasLastingThreads | HasMainEnded) & ~reason))
    return;
  HelperMark mark;
  if (pthread_t watcher{}; pthread_create(&watcher, nullptr, exitWhenAlone, nullptr) == 0)
    pthread_detach(watcher);
}

/// A forked child has one thread, which becomes its main one.
void becomeMainThread() {
  watchReasons = 0;
  pthread_setspecific(mainThreadKey, &mainThreadKey);
}

__attribute__((constructor(101))) void watchForEndOfMain() {
  auto noteEnd = [](void *) {
    pthread_sigmask(SIG_SETMASK, nullptr, &mainThreadMask);
    shielded([] { addWatchReason(HasMainEnded); });
  };
  if (pthread_key_create(&mainThreadKey, noteEnd) != 0)
    return;
  pthread_atfork(nullptr, nullptr, becomeMainThread);
  if (gettid() == getpid())
    becomeMainThread();
}

} // namespace

void exitAfterProgramsThreads() { addWatchReason(HasLastingThreads); }

} // namespace tornado::runtime
