#ifndef TORNADO_RUNTIME_GUARDS_THREAD_H
#define TORNADO_RUNTIME_GUARDS_THREAD_H

#include "Guards/Inspector.h"
#include "Guards/Meeting.h"
#include "Guards/MeetingPolicy.h"
#include "Guards/Touches.h"
#include "Launch/Launcher.h"

namespace tornado::runtime {

/// A guarded caller's word to its callee that data may stay on the devices when the callee returns.
/// Every other guard takes it back, so code without guards never holds one.
struct Token {
  enum class Kind : std::uint8_t {
    None,
    Direct,
    /// Through code that Tornado cannot see, and only for what that code leaves alone.
    Foreign
  };
  Kind kind = Kind::None;
  /// The calling statement, and where its touches start.
  unsigned line = 0;
  const bundle::GuardedFunction *caller = nullptr;
  std::size_t firstTouch = 0;
  /// The stack from here up outlives the outermost guarded function.
  std::uintptr_t stackTop = 0;
  tornado_life *lives = nullptr;
  /// Why the caller lets less stay, or nothing.
  const char *obstacle = nullptr;
};

/// A `schedule` pragma that is running.
struct OpenSchedule {
  const Scope *scope = nullptr;
  const int *marker = nullptr;
  /// Below the locals of its function.
  std::uintptr_t stackMark = 0;
  /// Its own and that of the schedules around it.
  IntervalSet resident;
};

/// Of a thread whose variables at a meeting are not its leader's.
struct Dissent {
  /// Its `digestOfLaunch`, once it has one.
  std::optional<std::uint64_t> launch;
};

/// What the runtime knows of the calling thread.
struct Thread {
  Thread();
  ~Thread();

  /// The thread is then no longer quiet, until it is settled again.
  static Thread &current();
  /// Null if this thread has never called the runtime.
  static Thread *existing();

  const Scope *scope() const {
    return task ? task : schedules.empty() ? nullptr : schedules.back().scope;
  }

  /// Whether all threads that could look at its data share its table.
  bool isAlone() const;

  /// Whether its next loops are likely to stay on the host.
  bool isQuiet() const;
  /// Whether the host's statements need their guards. This and `settle` need a `WorkspaceAccess`.
  bool isBusy() const;
  /// Tells the glue which calls it may leave out. It comes last before the program goes on.
  void settle();

  void leaveUnseenCode() const {
    if (inspector)
      shielded([&] { inspector->leaveUnseenCode(); });
  }

  Workspace own;
  /// Another one while the thread runs a task, or is in a team.
  Workspace *workspace = &own;
  /// The first thread of the OpenMP team whose guarded region this one is in. They all use that
  /// thread's own workspace, under its lock.
  Thread *leader = nullptr;
  TeamLock teamLock;
  /// Whether the time of its guards stands for that of all its team's other threads.
  bool isWitness = false;
  /// Of the teams that it leads.
  ByteRange sharedStack;
  std::atomic<bool> hasWitness = false;
  MeetingPolicy meetings;
  Meeting meeting;
  /// In its team: the shared loops since the last meeting, and those that glue may yet pass.
  std::uint64_t loopsPassed = 0;
  /// Whether its next launch is for all of that team, which waits meanwhile.
  bool launchesForTeam = false;
  /// These last until it has heard the outcome of its meeting.
  std::optional<Dissent> dissent;
  bool facesDissent = false;
  /// Whether the threads of a team, of any level, would share that loop on the host.
  bool sharesLoop = false;
  /// For what it launches by itself while it is in a team.
  std::unique_ptr<Workspace> aside;
  const Scope *task = nullptr;
  const DryRun *dryRun = nullptr;
  /// What the arguments of its next launch say of themselves.
  std::span<const StatedExtent> statedExtents;
  /// Whether it is running a kernel's work-items, perhaps on other stacks than its own.
  bool isEmulating = false;
  /// Whether it is a driver's, which an allocator has led here. A launch would wait for itself.
  const bool isHelper;
  /// Of the runtime, by glue.
  std::uint64_t calls = 0;
  /// Those that have had work to do since it or its team last launched a loop.
  std::uint64_t guardsSinceLaunch = 0;

  Launcher launcher;
  /// Null unless TORNADO_CHECK is set.
  std::unique_ptr<Inspector> inspector;
  Token token;
  /// Of the statements that wait for their callees, outermost first.
  std::vector<Touch> touches;
  std::vector<OpenSchedule> schedules;
};

/// Brings back the calling thread's data, and waits for its background work.
void prepareForExit();

Cause causeAt(const Thread &thread, const bundle::GuardedFunction *function, unsigned line,
              const char *phrase);

/// What the `resident` clauses of its open schedules name.
const IntervalSet &residentIn(const Thread &thread);

/// While it lives, a thread of a team works by itself. The others run on, and would not hear of
/// data that it left on a device.
class OutsideTeam {
public:
  explicit OutsideTeam(Thread &thread);
  ~OutsideTeam();
  OutsideTeam(const OutsideTeam &) = delete;
  OutsideTeam &operator=(const OutsideTeam &) = delete;

private:
  Thread &thread;
  Thread *leader;
};

/// The program's `errno` is not the runtime's to change.
class KeptErrno {
public:
  ~KeptErrno() { errno = saved; }

private:
  int saved = errno;
};

} // namespace tornado::runtime

#endif
