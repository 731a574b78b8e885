#include "Guards/Thread.h"

#include "Device/HelperThreads.h"
#include "Guards/HostOnly.h"
#include "Host/Hooks.h"
#include "Host/Mappings.h"
#include "Launch/EarlyStart.h"
#include "Support/PerThread.h"
#include "Support/Settings.h"

#include <unistd.h>

constinit __thread tornado_thread tornado_this_thread{};

tornado_thread *tornado_thread_here() { return &tornado_this_thread; }

namespace tornado::runtime {

namespace {

/// `exit` destroys it before it runs the program's handlers, so guards need not foresee that call.
struct ExitWatch {
  ~ExitWatch() { prepareForExit(); }
};

bool teamsAlwaysMeet() {
  // With `target` regions, a thread could count a loop of another team as one of its own. Estimates
  // are to give the same placement each time, but where a team comes together again varies.
  return programsHooks().restartsNesting || settings().requireDevice || settings().checks.any() ||
         !settings().measuresPlacement || deviceUseInEnvironment() == DeviceUse::Named;
}

} // namespace

void prepareForExit() {
  Thread *thread = Thread::existing();
  if (!thread || CodeOwner::isRuntime())
    return;
  tornado_this_thread.quiet = nullptr;
  thread->leaveUnseenCode();
  shielded([&] {
    WorkspaceAccess access(*thread);
    thread->token = {};
    access.change().residency.evictAll({{}, "", 0, "the program exits"});
    // A driver that is still at work would be closed to the loops of all exit handlers.
    access.change().background.wait();
    if (gettid() == getpid())
      finishEarlyStart();
  });
}

Thread::Thread() : meetings(teamsAlwaysMeet()), isHelper(isHelperThread()) {
  own.residency.watchesBlocks = gettid() != getpid();
  programsHooks();
  if (gettid() == getpid()) {
    static thread_local const ExitWatch watch;
    startDriverEarly();
  }
  inspector = makeInspector(launcher);
  // Any thread of a team may ask.
  if (!inspector)
    own.residency.isAlone = [] { return current().isAlone() && !programsHooks().handlesPages; };
}

Thread::~Thread() {
  tornado_this_thread = {};
  if (!own.residency.empty())
    own.residency.writeBackSurvivors(threadsStack(), {{}, "", 0, "its thread has ended"});
}

bool Thread::isAlone() const {
  // A dry run must not reach beyond its own process either.
  return !dryRun && !programsHooks().startsThreads && (leader || !isInParallelRegion());
}

bool Thread::isQuiet() const {
  return isHostOnly() || (leader ? !leader->meetings.isMeeting() : launcher.quiet.isLong());
}

bool Thread::isBusy() const {
  return token.kind != Token::Kind::None || token.obstacle || dryRun || workspace->isBusy() ||
         (!schedules.empty() && !schedules.back().resident.empty());
}

void Thread::settle() {
  bool needsNoCalls =
      isQuiet() && !isBusy() && !scope() && !inspector && !isEmulating && !CodeOwner::isRuntime();
  tornado_this_thread.quiet = needsNoCalls ? launcher.passes.table.data() : nullptr;
  tornado_this_thread.awaits_end = inspector || !launcher.hostRuns.empty();
}

Cause causeAt(const Thread &thread, const bundle::GuardedFunction *function, unsigned line,
              const char *phrase) {
  const Scope *scope = thread.scope();
  return {{nullptr, scope ? scope->profile : nullptr},
          function ? std::string_view(function->file) : "",
          line,
          phrase};
}

const IntervalSet &residentIn(const Thread &thread) {
  static const IntervalSet *const nothing = new IntervalSet;
  return thread.schedules.empty() ? *nothing : thread.schedules.back().resident;
}

Thread *Thread::existing() { return PerThread<Thread>::existing(); }

Thread &Thread::current() {
  tornado_this_thread.quiet = nullptr;
  return PerThread<Thread>::current();
}

static constexpr Cause alone{{}, "", 0, "a thread of a team launches a loop by itself"};

OutsideTeam::OutsideTeam(Thread &thread) : thread(thread), leader(thread.leader) {
  if (!leader)
    return;
  WorkspaceAccess access(thread);
  shielded([&] {
    access.change().flush(alone);
    if (!thread.aside)
      thread.aside = std::make_unique<Workspace>();
  });
  thread.workspace = thread.aside.get();
  thread.leader = nullptr;
  thread.token = {};
}

OutsideTeam::~OutsideTeam() {
  if (!leader)
    return;
  shielded([&] { thread.aside->flush(alone); });
  thread.workspace = &leader->own;
  thread.leader = leader;
  tornado_this_thread.quiet = nullptr;
}

} // namespace tornado::runtime
