// What generated glue calls in and around OpenMP's teams.
#include "tornado/runtime.h"

#include "Guards/Frame.h"
#include "Guards/Meeting.h"

using namespace tornado::runtime;

/// That is what a guard of an unknown number does.
static void bringAllBack(tornado_frame *frame) {
  tornado_guard(frame, tornado::bundle::none, nullptr, 0, 0);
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
  }
  enter(*frame, *around.unit, isShared ? around.function : nullptr, around.stackTop);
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
  }
}

int tornado_fork(tornado_frame *frame, int level) {
  KeptErrno kept;
  Thread::current().leaveUnseenCode();
  if (level > 0 || Thread::current().task)
    bringAllBack(frame);
  // The team may leave data on a device.
  return frame->busy = 1;
}

int tornado_share(tornado_frame *frame, int level) {
  KeptErrno kept;
  if (level > (Thread::current().leader ? 1 : 0)) {
    Frame::of(*frame).function = nullptr;
    bringAllBack(frame);
  }
  return 0;
}

void *tornado_open_team(unsigned long digest, int level) { return &Meeting::open(digest, level); }

int tornado_join_team(void *team, unsigned long digest, int thread, int threads) {
  Meeting &meeting = *static_cast<Meeting *>(team);
  meeting.join(digest, thread == 0, threads);
  if (thread != 0)
    return 0;
  Thread::current().launchesForTeam = meeting.isOutermost();
  Thread::current().sharesLoop = threads > 1;
  return meeting.haveAgreed() ? TORNADO_WANTED : TORNADO_THREADS_DIFFER;
}

void tornado_tell_team(void *team, int is_done) { static_cast<Meeting *>(team)->isDone = is_done; }

int tornado_hear_team(void *team, tornado_frame *frame) {
  bool isDone = static_cast<Meeting *>(team)->isDone;
  if (Thread *thread = Thread::existing())
    thread->token = {};
  if (frame && isDone)
    frame->busy = 1;
  return isDone;
}

unsigned long tornado_digest(unsigned long digest, const void *bytes, unsigned long size) {
  constexpr unsigned long multiplier = 0x9e3779b97f4a7c15;
  return (digest ^ digest >> 29) * multiplier +
         (bytes ? std::hash<std::string_view>()({static_cast<const char *>(bytes), size}) : size);
}
