// What generated glue calls in and around OpenMP's teams.
#include "tornado/runtime.h"

#include "Guards/Frame.h"
#include "Guards/HostOnly.h"
#include "Guards/Meeting.h"
#include "Host/Mappings.h"

using namespace tornado::runtime;

/// That is what a guard of an unknown number does.
static void bringAllBack(tornado_frame *frame) {
  tornado_guard(frame, tornado::bundle::none, nullptr, 0, 0);
}

static void follow(Thread &thread, Thread &leader) {
  thread.guardsSinceLaunch = 0;
  thread.isWitness =
      !leader.hasWitness.load(std::memory_order_relaxed) && !leader.hasWitness.exchange(true);
  shareStack(leader.sharedStack);
}

static void restartCount(Thread &thread) {
  thread.loopsPassed = tornado_this_thread.loops_to_pass = 0;
}

int tornado_enter_team(tornado_frame *frame, tornado_frame *outer, int level) {
  KeptErrno kept;
  const Frame &around = Frame::of(*outer);
  Thread &thread = Thread::current();
  bool isShared = level == 1 && around.function && !around.owner->task;
  thread.token = {};
  if (isShared) {
    thread.leader = around.owner;
    thread.workspace = &thread.leader->own;
    thread.token = {Token::Kind::Direct, 0,           around.function, thread.touches.size(),
                    around.stackTop,     outer->lives};
    restartCount(thread);
    if (thread.leader != &thread)
      follow(thread, *thread.leader);
  }
  enter(*frame, *around.unit, isShared ? around.function : nullptr, around.stackTop);
  WorkspaceAccess access(thread);
  thread.settle();
  return 0;
}

void tornado_leave_team(tornado_frame *frame) {
  Thread &thread = Thread::current();
  const Frame &left = Frame::of(*frame);
  thread.touches.resize(std::min<std::size_t>(thread.touches.size(), left.firstTouch));
  thread.token = {};
  if (left.received.kind == Token::Kind::Direct) {
    thread.leader = nullptr;
    thread.workspace = &thread.own;
    shareStack({});
    restartCount(thread);
  }
  tornado_this_thread.quiet = nullptr;
}

int tornado_fork(tornado_frame *frame, int level) {
  KeptErrno kept;
  Frame &around = entered(*frame);
  Thread &thread = Thread::current();
  thread.leaveUnseenCode();
  if (level > 0 || thread.task) {
    bringAllBack(frame);
  } else if (around.function) {
    // Unseen code may have moved a fiber here from another thread.
    around.owner = &thread;
    thread.sharedStack = stackFrom(reinterpret_cast<std::uintptr_t>(__builtin_frame_address(0)));
    thread.hasWitness.store(false, std::memory_order_relaxed);
    thread.meetings.beginRegion(thread.own.wantsMeetings());
  }
  tornado_this_thread.quiet = nullptr;
  // The team may leave data on a device.
  return frame->busy = 1;
}

int tornado_share(tornado_frame *frame, int level) {
  if (isHostOnly())
    return 0;
  if (const Thread *thread = Thread::existing(); level > (thread && thread->leader ? 1 : 0)) {
    KeptErrno kept;
    entered(*frame).function = nullptr;
    bringAllBack(frame);
  }
  return 0;
}

int tornado_approach(tornado_frame *frame, int level, int thread) {
  if (level == 0)
    return TORNADO_WANTED;
  if (isHostOnly()) {
    // The launch only reports the run.
    int role = thread == 0 ? TORNADO_WANTED : TORNADO_UNWANTED;
    if (level == 1) {
      tornado_this_thread.role = role;
      tornado_this_thread.loops_to_pass = UINT32_MAX;
    }
    return role;
  }
  if (Thread *own = Thread::existing(); own && own->leader && level == 1) {
    if (std::uint32_t loops = own->leader->meetings.loopsToPass(own->loopsPassed)) {
      own->loopsPassed += loops;
      tornado_this_thread.loops_to_pass = loops - 1;
      return tornado_this_thread.role =
                 own->leader == own ? TORNADO_TEAM_WENT_ON : TORNADO_UNWANTED;
    }
    restartCount(*own);
  }
  // A later entry would bring back what the meeting leaves on a device.
  if (KeptErrno kept; frame)
    entered(*frame);
  return TORNADO_MEET;
}

void *tornado_find_team(unsigned long digest, int level) {
  Thread *thread = Thread::existing();
  if (!thread || !thread->leader || level != 1 || programsHooks().restartsNesting)
    return nullptr;
  if (thread->leader == thread)
    thread->meeting.open(digest, level);
  return &thread->leader->meeting;
}

void *tornado_open_team(unsigned long digest, int level) {
  Meeting &meeting = Meeting::atLevel(level);
  meeting.open(digest, level);
  return &meeting;
}

int tornado_join_team(void *team, unsigned long digest, int thread, int threads) {
  Meeting &meeting = *static_cast<Meeting *>(team);
  Thread *own = Thread::existing();
  // In a team that shares its data, their launches show whether the difference matters.
  bool mayCompare = own && own->leader && &meeting == &own->leader->meeting;
  if (!meeting.join(digest)) {
    if (mayCompare) {
      own->dissent.emplace();
      return TORNADO_THREADS_DIFFER;
    }
    meeting.dissent(std::nullopt);
  }
  meeting.arrive();
  if (thread != 0)
    return 0;
  meeting.awaitAll(threads);
  Thread::current().facesDissent = mayCompare && !meeting.haveAgreed();
  Thread::current().launchesForTeam = meeting.isOutermost();
  Thread::current().sharesLoop = threads > 1;
  return meeting.haveAgreed() || mayCompare ? TORNADO_WANTED : TORNADO_THREADS_DIFFER;
}

void tornado_tell_team(void *team, int is_done) {
  Meeting &meeting = *static_cast<Meeting *>(team);
  if (Thread *thread = Thread::existing(); thread && thread->leader && meeting.isOutermost())
    thread->leader->meetings.endMeeting(is_done || thread->workspace->wantsMeetings());
  meeting.tell(is_done);
}

int tornado_hear_team(void *team, tornado_frame *frame) {
  KeptErrno kept;
  Meeting &meeting = *static_cast<Meeting *>(team);
  if (Thread *thread = Thread::existing(); thread && thread->dissent) {
    meeting.dissent(thread->dissent->launch);
    thread->dissent.reset();
    meeting.arrive();
  }
  bool isDone = meeting.hear();
  tornado_this_thread.quiet = nullptr;
  if (Thread *thread = Thread::existing()) {
    thread->token = {};
    thread->facesDissent = false;
    if (isDone)
      thread->guardsSinceLaunch = 0;
  }
  if (frame && isDone)
    frame->busy = 1;
  return isDone;
}

unsigned long tornado_digest(unsigned long digest, const void *bytes, unsigned long size) {
  constexpr unsigned long multiplier = 0x9e3779b97f4a7c15;
  return (digest ^ digest >> 29) * multiplier +
         (bytes ? std::hash<std::string_view>()({static_cast<const char *>(bytes), size}) : size);
}
