#include "Support/Messages.h"

#include "Support/Files.h"

#include <atomic>
#include <csignal>
#include <cstdio>

#include <pthread.h>

namespace tornado::runtime {
namespace {

/// Bypasses stdio, whose lock another thread may hold, and keeps threads' lines whole.
void print(const char *prefix, const std::string &message) {
  int savedErrno = errno;
  writeAll(STDERR_FILENO, prefix + message + (message.ends_with('\n') ? "" : "\n"));
  errno = savedErrno;
}

void flushUnlessLocked(std::FILE *file) {
  if (ftrylockfile(file) == 0) {
    std::fflush(file);
    funlockfile(file);
  }
}

/// Flushing every file waits for every file's lock, and a thread that is blocked reading one never
/// lets go of it.
void exitSoonRegardless() {
  auto waitAndExit = [](void *) -> void * {
    sleep(2);
    _exit(1);
  };
  pthread_t thread;
  pthread_create(&thread, nullptr, waitAndExit, nullptr);
}

} // namespace

void fatal(const std::string &message) {
  // A closed pipe must not turn the exit status into a signal.
  sigset_t all;
  sigfillset(&all);
  pthread_sigmask(SIG_BLOCK, &all, nullptr);

  // Only the first thread to fail speaks. A process id stays meaningful across a fork.
  static constinit std::atomic<pid_t> failingProcess = 0;
  if (failingProcess.exchange(getpid()) == getpid())
    for (;;)
      pause();

  flushUnlessLocked(stdout);
  flushUnlessLocked(stderr);
  print("tornado: error: ", message);
  exitSoonRegardless();
  std::fflush(nullptr);
  _exit(1);
}

void warn(const std::string &message) { print("tornado: warning: ", message); }

void logLine(const std::string &message) { print("tornado: ", message); }

} // namespace tornado::runtime
