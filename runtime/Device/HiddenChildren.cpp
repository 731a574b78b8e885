#include "Device/HiddenChildren.h"

#include <csignal>
#include <mutex>

#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

namespace tornado::runtime {
namespace {

/// What the first of overlapping guards found.
struct ChildHandling {
  unsigned guards = 0;
  struct sigaction action{};
  bool isReplaced = false, wasPending = false, hadZombies = false;
};

constinit std::mutex childMutex;
constinit ChildHandling childHandling;

/// This also discards a pending SIGCHLD.
void takeDefaultChildAction() {
  struct sigaction usual{};
  usual.sa_handler = SIG_DFL;
  sigaction(SIGCHLD, &usual, nullptr);
}

/// `si_pid` is 0 if no child has any.
siginfo_t newsOfChildren(int kinds) {
  siginfo_t news{};
  waitid(P_ALL, 0, &news, kinds | WNOHANG | WNOWAIT);
  return news;
}

void resendChildSignal(siginfo_t news) {
  // Only the main thread may send it with the child's details.
  if (!news.si_pid || syscall(SYS_rt_sigqueueinfo, getpid(), SIGCHLD, &news) != 0)
    kill(getpid(), SIGCHLD);
}

} // namespace

HiddenChildren::HiddenChildren() {
  std::lock_guard lock(childMutex);
  ChildHandling &found = childHandling;
  if (found.guards++ != 0)
    return;
  sigset_t blocked{}, pending{};
  pthread_sigmask(SIG_SETMASK, nullptr, &blocked);
  sigaction(SIGCHLD, nullptr, &found.action);
  // A program that blocks the signal may read it from a descriptor.
  found.isReplaced = found.action.sa_handler != SIG_DFL || found.action.sa_flags & SA_NOCLDWAIT ||
                     sigismember(&blocked, SIGCHLD) == 1;
  if (!found.isReplaced)
    return;
  sigpending(&pending);
  found.wasPending = sigismember(&pending, SIGCHLD) == 1;
  found.hadZombies = newsOfChildren(WEXITED).si_pid != 0;
  takeDefaultChildAction();
}

HiddenChildren::~HiddenChildren() {
  std::unique_lock lock(childMutex);
  if (--childHandling.guards != 0 || !childHandling.isReplaced)
    return;
  const ChildHandling found = childHandling;
  // Another thread may have set an action meanwhile, and that one stays.
  if (struct sigaction now{}; sigaction(SIGCHLD, nullptr, &now) != 0 || now.sa_handler != SIG_DFL)
    return;
  takeDefaultChildAction();
  sigaction(SIGCHLD, &found.action, nullptr);
  siginfo_t news =
      newsOfChildren(WEXITED | (found.action.sa_flags & SA_NOCLDSTOP ? 0 : WSTOPPED | WCONTINUED));
  bool leavesNoZombies = found.action.sa_handler == SIG_IGN || found.action.sa_flags & SA_NOCLDWAIT;
  while (leavesNoZombies && !found.hadZombies && waitpid(-1, nullptr, WNOHANG) > 0) {
  }
  lock.unlock();
  if (news.si_pid || found.wasPending)
    resendChildSignal(news);
}

} // namespace tornado::runtime
