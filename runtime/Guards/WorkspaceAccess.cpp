#include "Guards/WorkspaceAccess.h"

#include "Guards/Thread.h"

namespace tornado::runtime {

WorkspaceAccess::WorkspaceAccess(const Thread &thread)
    : thread(thread), workspace(*thread.workspace),
      lock(thread.leader ? &thread.leader->teamLock : nullptr) {
  if (lock)
    lock->lockToRead();
  if (workspace.background.hasEndedThreads())
    change().background.joinEndedThreads();
}

WorkspaceAccess::~WorkspaceAccess() {
  if (lock)
    isChanging ? lock->unlock() : lock->unlockAfterReading();
}

Workspace &WorkspaceAccess::change() {
  if (!lock || std::exchange(isChanging, true))
    return workspace;
  // The thread that this one waits for counts that time itself.
  if (timing)
    timing->stop();
  lock->unlockAfterReading();
  lock->lock();
  if (timing)
    timing->start();
  return workspace;
}

void WorkspaceAccess::prepare(ByteRange bytes) {
  if (look().residency.hasOnlyCopyIn(bytes))
    change().residency.read(bytes, cause);
}

WorkspaceAccess::Timing::Timing(WorkspaceAccess &access) : access(access) {
  access.timing = this;
  if (!access.lock || access.isChanging || access.thread.leader == &access.thread ||
      access.thread.isWitness)
    start();
}

void WorkspaceAccess::Timing::start() {
  const Scope *scope = access.thread.scope();
  overhead.emplace(Account{nullptr, scope ? scope->profile : nullptr}, access.workspace.isBudgeted);
}

} // namespace tornado::runtime
