#include "tornado/Driver/Signals.h"

#include <cerrno>
#include <csignal>
#include <initializer_list>

namespace tornado::driver {

static volatile std::sig_atomic_t deferredSignal = 0;
static volatile std::sig_atomic_t awaitedChild = 0;

static void defer(int number) {
  const int savedErrno = errno;
  deferredSignal = number;
  if (awaitedChild)
    kill(awaitedChild, number);
  errno = savedErrno;
}

void deferSignals() {
  for (const int number : {SIGINT, SIGTERM, SIGHUP, SIGQUIT, SIGPIPE}) {
    struct sigaction previous{};
    sigaction(number, nullptr, &previous);
    if (previous.sa_handler == SIG_IGN)
      continue;
    struct sigaction action{};
    action.sa_handler = defer;
    sigaction(number, &action, nullptr);
  }
  // While SIGCHLD is ignored, which a parent can hand down, children leave no status.
  std::signal(SIGCHLD, SIG_DFL);
}

void throwIfInterrupted() {
  if (deferredSignal)
    throw Interrupted{};
}

void forwardSignalsTo(pid_t child) { awaitedChild = child; }

void raiseDeferredSignal() {
  if (!deferredSignal)
    return;
  std::signal(deferredSignal, SIG_DFL);
  std::raise(deferredSignal);
}

} // namespace tornado::driver
