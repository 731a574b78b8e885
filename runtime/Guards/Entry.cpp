// What generated glue calls.
#include "tornado/runtime.h"

#include "Device/DriverUse.h"
#include "Device/OwnAllocator.h"
#include "Guards/Frame.h"
#include "Guards/LaunchDigest.h"
#include "Guards/UnseenCode.h"
#include "Host/Handlers.h"
#include "Host/Mappings.h"
#include "Host/Unescaped.h"
#include "Placement/Learner.h"
#include "Support/ForkSafeMutex.h"
#include "Support/Lazy.h"
#include "Support/Messages.h"
#include "Support/Overhead.h"
#include "Support/Settings.h"
#include "Support/Variables.h"

#include <utility>

#include <unistd.h>

namespace tornado::runtime {
namespace {

/// Why the thread's next launch is `TORNADO_DOUBTED`.
thread_local constinit const char *doubt = "";

/// False at first, and for good if the program has a `malloc` of its own. Glue in that may hold its
/// lock, and the runtime cannot do without allocating.
constinit std::atomic<bool> mayAllocate = false;

/// Where it is not, glue does nothing and loops run on the host. That is safe for as long as the
/// calling function lasts, since the answer does not change meanwhile.
bool isOpenToGlue() {
  return !CodeOwner::isRuntime() && (mayAllocate || (mayAllocate = !hasOwnMalloc()));
}

/// False if the process has no memory left for the job. Glue can do without the runtime, unless a
/// device has data.
template <class Job> bool hasMemoryFor(Job job) {
  try {
    job();
    return true;
  } catch (const std::bad_alloc &) {
    Thread *thread = Thread::existing();
    if (thread && (thread->leader || thread->workspace->isBusy()))
      throw;
    if (thread)
      thread->token = {};
    return false;
  }
}

Thread &threadForCall() {
  Thread &thread = Thread::current();
  ++thread.calls;
  thread.leaveUnseenCode();
  if (thread.task)
    shielded([&] { thread.workspace->residency.forgetFreed(); });
  return thread;
}

/// A `longjmp` leaves schedules without ending them.
void closeSchedulesBelow(Thread &thread, std::uintptr_t stackTop) {
  constexpr std::uintptr_t pushedArguments = 256;
  while (!thread.schedules.empty() &&
         thread.schedules.back().stackMark + pushedArguments < stackTop) {
    shielded([&] { thread.schedules.pop_back(); });
    thread.token = {};
  }
}

/// Such a frame has no guards, and nothing stays on a device in it.
void enterUnheeded(tornado_frame &shared, tornado_unit &unit) {
  Frame &frame = *new (static_cast<void *>(shared.state)) Frame;
  frame.unit = &unit;
  shared.lives = nullptr;
  shared.busy = 0;
  shared.entry = TORNADO_NOT_ENTERED;
}

void enterFunction(tornado_frame &shared, tornado_unit &unit, unsigned function,
                   std::uint64_t instance, void *stackTop) {
  auto setUp = [&] {
    enter(shared, unit, findFunction(unit, function, instance),
          reinterpret_cast<std::uintptr_t>(stackTop));
  };
  if (!isOpenToGlue() || !hasMemoryFor(setUp))
    enterUnheeded(shared, unit);
}

void settle() {
  if (Thread *thread = Thread::existing()) {
    WorkspaceAccess access(*thread);
    thread->settle();
  }
}

void leave(const Frame &frame) {
  Thread &thread = threadForCall();
  WorkspaceAccess access(thread);
  const Token &token = thread.token = frame.received;
  thread.touches.resize(std::min<std::size_t>(thread.touches.size(), frame.firstTouch));
  if (token.kind != Token::Kind::Direct && access.look().isBusy()) {
    thread.launcher.quiet.end();
    thread.launcher.quiet.regret();
    access.guarding([&] {
      access.change().flush(
          token.obstacle
              ? causeAt(thread, token.caller, token.line, token.obstacle)
              : causeAt(thread, frame.function, frame.function ? frame.function->line : 0,
                        "the function returns to code without guards"),
          token.kind == Token::Kind::Foreign ? residentIn(thread) : IntervalSet());
    });
  }
  if (token.kind == Token::Kind::Foreign)
    expectUnseenCode();
  if (token.kind == Token::Kind::None || token.firstTouch >= thread.touches.size())
    return;

  // The rest of the caller's statement comes after the loops that have just run.
  access.guarding([&] {
    std::span waiting = std::span(thread.touches).subspan(token.firstTouch);
    Cause cause = causeAt(thread, token.caller, token.line, unseenCode);
    prepareFor(waiting, false, access, cause);
    if (!premisesHold(waiting)) {
      access.change().flush(cause);
      thread.token = {};
    }
  });
}

/// `guard` is null for a statement that may do anything.
void prepareStatement(Thread &thread, WorkspaceAccess &access, const Frame &frame,
                      const bundle::Guard *guard, std::span<const tornado_object> objects,
                      bool calleesAreGuarded) {
  Cause cause = causeAt(thread, frame.function, guard ? guard->line : 0, unseenCode);
  access.cause = cause.because("the host reads it");
  if (guard && guard->endsResult && objects.size() == 2)
    if (ByteRange result = bytesOf(objects[0].address, objects[0].size);
        frame.leavesToCaller(result))
      return access.change().residency.write(result, cause.because("the function returns it"));
  const char *obstacle = !guard
                             ? unseenCode
                             : foresee(*guard, {objects, frame.unit->find_global, &access},
                                       thread.isAlone(), thread.launcher.uniforms, thread.touches);
  std::span touches = std::span(thread.touches).subspan(frame.firstTouch);

  // An array that is handed to unseen code is not left alone, whatever the clause says. Nor can
  // the statement be foreseen from what that code may change.
  bool isForeign = false, exposesResident = false;
  for (const Touch &touch : touches)
    if (touch.mayComeLate)
      exposesResident = true;
    else if (touch.kind == bundle::Effect::Kind::Foreign ||
             (touch.kind == bundle::Effect::Kind::External && !calleesAreGuarded)) {
      isForeign = true;
      cause.phrase = phraseFor(*touch.effect);
      exposesResident |= touch.bytes.run == 1 && residentIn(thread).meets(touch.bytes.extent());
    }
  IntervalSet kept =
      isForeign && !obstacle ? keptBesideUnseenCode(thread, access, frame) : IntervalSet();
  if (obstacle || (isForeign && (exposesResident || kept.empty()))) {
    // A dry run must not reach beyond its own process.
    if (thread.dryRun)
      _exit(0);
    thread.touches.resize(frame.firstTouch);
    cause.phrase = obstacle ? obstacle : cause.phrase;
    access.change().flush(cause);
    thread.token = {.line = cause.line,
                    .caller = frame.function,
                    .obstacle = frame.function ? cause.phrase : nullptr};
  } else {
    if (isForeign) {
      access.change().flush(cause, kept);
      expectUnseenCode();
    }
    prepareFor(touches, !isForeign && !guard->handsOver, access, cause);
    if (isForeign || guard->handsOver)
      thread.token = {isForeign ? Token::Kind::Foreign : Token::Kind::Direct,
                      guard->line,
                      frame.function,
                      frame.firstTouch,
                      frame.stackTop,
                      frame.shared().lives,
                      isForeign ? cause.phrase : nullptr};
    enterUnseenCode(thread);
  }
}

void guard(Frame &frame, unsigned number, std::span<const tornado_object> objects,
           bool calleesAreGuarded) {
  Thread &thread = threadForCall();
  WorkspaceAccess access(thread);
  thread.token = {};
  thread.touches.resize(frame.firstTouch =
                            std::min<std::size_t>(thread.touches.size(), frame.firstTouch));
  const bundle::Guard *guard = frame.function && number < frame.function->guards.size()
                                   ? &frame.function->guards[number]
                                   : nullptr;
  // With nothing on a device, a statement is foreseen only for what its callees may put there.
  // Without a token they take that back themselves.
  bool isIdle =
      guard && (!guard->handsOver || (thread.isQuiet() && !thread.task)) && !thread.isBusy();
  if (!isIdle)
    access.guarding([&] {
      if (!thread.task && access.look().copiesAreCheaperThan(++thread.guardsSinceLaunch))
        access.change().flush(causeAt(thread, frame.function, guard ? guard->line : 0,
                                      "the host has run many statements since the last loop"),
                              residentIn(thread));
      prepareStatement(thread, access, frame, guard, objects, calleesAreGuarded);
    });
  frame.shared().busy = thread.isBusy();
  thread.settle();
}

void guardRelay(const Frame &frame, tornado_relay_guard kind, ByteRange relay) {
  Thread &thread = threadForCall();
  WorkspaceAccess access(thread);
  if (access.look().residency.meets(relay))
    access.guarding([&] {
      Residency &residency = access.change().residency;
      if (kind == TORNADO_RELAY_ENDS)
        residency.discard(relay);
      else
        residency.read(relay, causeAt(thread, frame.function, 0, "the host runs the loop"));
    });
}

bool launch(tornado_unit &unit, unsigned site, std::uint64_t instance,
            std::span<const tornado_object> objects, tornado_clearance clearance,
            tornado_frame *frame) {
  Thread &thread = threadForCall();
  if (thread.isEmulating)
    return false;
  LoadedLoop *loop = thread.isHelper ? nullptr : findLoop(unit, site, instance);
  auto digest = [&] {
    return loop && clearance != TORNADO_DOUBTED ? digestOfLaunch(thread, *loop, objects)
                                                : std::nullopt;
  };
  if (thread.dissent) {
    thread.dissent->launch = digest();
    return false;
  }
  if (std::exchange(thread.facesDissent, false) && clearance != TORNADO_DOUBTED &&
      !thread.meeting.wouldAllMake(digest()))
    clearance = TORNADO_THREADS_DIFFER;
  bool mayGetPass = thread.isQuiet() && !thread.scope();
  std::optional<OutsideTeam> outside;
  std::optional<WorkspaceAccess> access;
  Outlook outlook;
  bool teamWentOn = clearance == TORNADO_TEAM_WENT_ON;
  if (teamWentOn || clearance == TORNADO_GUARDED) {
    access.emplace(thread).change();
  } else if (!std::exchange(thread.launchesForTeam, false) && thread.leader) {
    outside.emplace(thread);
    frame = nullptr;
  }
  Workspace &workspace = *thread.workspace;
  // The host's loop may call guarded functions, and has no guards.
  Token token = std::exchange(thread.token, {});

  std::span<const StatedExtent> extents = std::exchange(thread.statedExtents, {});
  const Frame *guardedCaller = frame && Frame::of(*frame).function ? &Frame::of(*frame) : nullptr;
  bool isDone = false;
  if (loop) {
    LaunchRequest request{*loop,
                          {objects, unit.find_global, &workspace, extents},
                          teamWentOn ? TORNADO_WANTED : clearance,
                          thread.scope(),
                          guardedCaller,
                          thread.dryRun,
                          doubt,
                          teamWentOn ? &outlook : nullptr,
                          instance,
                          mayGetPass};
    auto check = [&] {
      return thread.inspector->launch(
          workspace, request,
          {frame ? frame->lives : token.lives, std::exchange(thread.sharesLoop, false)});
    };
    isDone = thread.inspector ? shielded(check) : thread.launcher.launch(workspace, request);
  } else {
    shielded([&] { workspace.flush(causeAt(thread, nullptr, 0, unseenCode)); });
  }
  if (outlook.secondsMissed > 0)
    shielded([&] { thread.meetings.callTogether(outlook.secondsMissed); });
  else if (outlook.isLong)
    thread.meetings.expectLongLoops();
  if (isDone)
    thread.guardsSinceLaunch = 0;
  if (frame)
    frame->busy = thread.isBusy();
  else if (isDone)
    thread.token = token;
  enterUnseenCode(thread);
  return isDone;
}

const Scope &scopeNamed(const std::string &name) {
  static constinit ForkSafeMutex mutex;
  static constinit Lazy<std::map<std::string, Scope>> scopes;
  std::lock_guard lock(mutex);
  auto [entry, isNew] = scopes.get([] { return std::map<std::string, Scope>(); }).try_emplace(name);
  if (isNew)
    entry->second = {name, "", &profileSchedule(name)};
  return entry->second;
}

ByteRange extentOf(tornado_object object) {
  ByteRange bytes = bytesOf(object.address, object.size);
  if (!isEmpty(bytes))
    return bytes;
  std::optional<ByteRange> block = heapBlockAt(bytes.begin);
  return block ? *block : staticObjectAt(bytes.begin).value_or(bytes);
}

__attribute__((constructor)) void start() {
  shielded([] {
    warnOfUnknownVariables();
    startProfile();
    loadProperties();
    mayAllocate = settings().sharesAllocator || !hasOwnMalloc();
    if (mayAllocate)
      return;
    std::string reason = objectionOfAllocator() + " [tornado-device]";
    if (settings().requireDevice)
      fatal("no loop can run on a device, and TORNADO_REQUIRE_DEVICE is set: " + reason);
    if (settings().logFallback || (settings().device != "auto" && settings().device != "host"))
      warn("all loops run on the host: " + reason);
  });
}

} // namespace

void enter(tornado_frame &shared, tornado_unit &unit, const bundle::GuardedFunction *function,
           std::uintptr_t stackTop) {
  Thread &thread = threadForCall();
  WorkspaceAccess access(thread);
  if (thread.token.kind != Token::Kind::Direct && !thread.isEmulating)
    closeSchedulesBelow(thread, reinterpret_cast<std::uintptr_t>(__builtin_frame_address(0)));
  Frame &frame = *new (static_cast<void *>(shared.state)) Frame;
  shared.entry = TORNADO_ENTERED;
  frame.owner = &thread;
  frame.unit = &unit;
  frame.function = function;
  frame.received = std::exchange(thread.token, {});

  frame.firstTouch = thread.touches.size();
  bool isDirect = frame.received.kind == Token::Kind::Direct;
  frame.reachOfLocals =
      std::min<std::uintptr_t>(stackTop - reinterpret_cast<std::uintptr_t>(&frame), UINT32_MAX);
  frame.stackTop = isDirect ? frame.received.stackTop : stackTop;
  shared.lives = isDirect ? frame.received.lives : nullptr;
  if ((!function || frame.received.kind == Token::Kind::None) && access.look().isBusy())
    access.guarding([&] {
      access.change().flush(causeAt(thread, function, function ? function->line : 0, unseenCode));
    });
  shared.busy = thread.isBusy();
}

Frame &entered(tornado_frame &shared) {
  if (shared.entry == TORNADO_ENTRY_PUT_OFF) {
    // There was no token when the function began.
    if (Thread *thread = Thread::existing(); thread && isOpenToGlue())
      thread->token = {};
    tornado_life *lives = shared.lives;
    auto numberAt = [&](int place) {
      return reinterpret_cast<std::uintptr_t>(shared.state[place]);
    };
    enterFunction(shared, *static_cast<tornado_unit *>(shared.state[0]), numberAt(1), numberAt(2),
                  shared.state[3]);
    shared.lives = lives;
  }
  return Frame::of(shared);
}

} // namespace tornado::runtime

using namespace tornado::runtime;

int tornado_launch(tornado_unit *unit, unsigned site, unsigned long instance,
                   const tornado_object *objects, unsigned object_count, int wanted,
                   tornado_frame *frame) {
  KeptErrno kept;
  bool isDone = false;
  if (!isOpenToGlue())
    return 0;
  if (frame)
    entered(*frame);
  hasMemoryFor([&] {
    isDone =
        launch(*unit, site, instance, {objects, object_count}, tornado_clearance(wanted), frame);
  });
  settle();
  return isDone;
}

int tornado_premises_hold(const tornado_pass *passes, unsigned long slot,
                          const tornado_object *objects, unsigned object_count) {
  return HostPasses::withTable(passes).shortcuts[slot].holds({objects, object_count});
}

int tornado_doubt(const char *why) {
  doubt = why;
  return TORNADO_DOUBTED;
}

int tornado_host_ran(tornado_unit *unit, unsigned site) {
  Thread *thread = Thread::existing();
  if (!thread || !isOpenToGlue())
    return 0;
  KeptErrno kept;
  // It may have to wait for the workspace's jobs.
  std::optional<WorkspaceAccess> access;
  if (thread->leader == thread)
    access.emplace(*thread).change();
  thread->launcher.hostRuns.finish(*unit, site);
  tornado_this_thread.awaits_end = thread->inspector || !thread->launcher.hostRuns.empty();
  return thread->inspector && shielded([&] { return thread->inspector->hostRan(*unit, site); });
}

void tornado_host_left(const tornado_object *objects, unsigned object_count) {
  KeptErrno kept;
  if (Inspector *inspector = Thread::current().inspector.get())
    shielded([&] { inspector->hostLeft({objects, object_count}); });
}

void tornado_sample_progress(tornado_progress *progress, const double *operands,
                             unsigned operand_count, int may_end_sooner) {
  if (isOpenToGlue())
    hasMemoryFor([&] {
      shielded([&] { sampleProgress(*progress, {operands, operand_count}, may_end_sooner); });
    });
  else
    progress->loop = 0;
}

int tornado_enter(tornado_frame *frame, tornado_unit *unit, unsigned function,
                  unsigned long instance, void *stack_top) {
  KeptErrno kept;
  enterFunction(*frame, *unit, function, instance, stack_top);
  if (frame->entry == TORNADO_ENTERED)
    settle();
  return 0;
}

void tornado_leave(tornado_frame *frame) {
  KeptErrno kept;
  leave(Frame::of(*frame));
  enterUnseenCode(*Frame::of(*frame).owner);
  settle();
}

void tornado_guard(tornado_frame *frame, unsigned number, const tornado_object *objects,
                   unsigned object_count, int callees_are_guarded) {
  KeptErrno kept;
  if (!isOpenToGlue())
    return;
  hasMemoryFor([&] {
    if (int(number) == TORNADO_RELAY_ENDS || int(number) == TORNADO_RELAY_IS_READ)
      guardRelay(entered(*frame), tornado_relay_guard(number),
                 bytesOf(objects->address, objects->size));
    else
      guard(entered(*frame), number, {objects, object_count}, callees_are_guarded != 0);
  });
}

int tornado_begin_schedule(tornado_frame *frame, int *marker, const char *name,
                           const tornado_object *resident, unsigned count) {
  KeptErrno kept;
  if (!isOpenToGlue())
    return 0;
  entered(*frame);
  auto stackMark = reinterpret_cast<std::uintptr_t>(__builtin_frame_address(0));
  shielded([&] {
    Thread &thread = Thread::current();
    thread.leaveUnseenCode();
    OpenSchedule opened{&scopeNamed(name), marker, stackMark, residentIn(thread)};
    for (tornado_object object : std::span(resident, count))
      opened.resident.add(extentOf(object));
    recordExecution(*opened.scope->profile);
    WorkspaceAccess access(thread);
    thread.schedules.push_back(std::move(opened));
    frame->busy = thread.isBusy();
  });
  return 0;
}

void tornado_end_schedule(int *marker) {
  KeptErrno kept;
  if (!isOpenToGlue())
    return;
  shielded([&] {
    Thread::current().leaveUnseenCode();
    std::vector<OpenSchedule> &schedules = Thread::current().schedules;
    schedules.erase(std::ranges::find(schedules, marker, &OpenSchedule::marker), schedules.end());
  });
}

void tornado_note_harmless_handler(void (*handler)()) { noteHarmlessHandler(handler); }

void tornado_note_unescaped_block(const volatile void *block) {
  KeptErrno kept;
  if (block && isOpenToGlue())
    noteUnescapedBlock(reinterpret_cast<std::uintptr_t>(block));
}

void tornado_note_unescaped_variable(const volatile void *variable, unsigned long size) {
  noteUnescapedVariable(bytesOf(variable, size));
}

void tornado_exiting(void) {
  prepareForExit();
  shielded(closeIfOthersAreUsing);
}
