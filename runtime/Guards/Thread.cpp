#include "Guards/Thread.h"

#include "Support/PerThread.h"
#include "Support/Settings.h"

namespace tornado::runtime {

Thread::Thread() {
  if (settings().checks.any())
    checker = std::make_unique<Checker>(launcher);
}

Thread *Thread::existing() { return PerThread<Thread>::existing(); }

Thread &Thread::current() { return PerThread<Thread>::current(); }

static constexpr Cause alone{{}, "", 0, "a thread of a team launches a loop by itself"};

OutsideTeam::OutsideTeam(Thread &thread) : thread(thread), leader(thread.leader) {
  if (!leader)
    return;
  auto lock = thread.lockTeam();
  leader->own.flush(alone);
  if (!thread.aside)
    thread.aside = std::make_unique<Workspace>();
  thread.workspace = thread.aside.get();
  thread.leader = nullptr;
  thread.token = {};
}

OutsideTeam::~OutsideTeam() {
  if (!leader)
    return;
  thread.aside->flush(alone);
  thread.workspace = &leader->own;
  thread.leader = leader;
}

} // namespace tornado::runtime
