#include "Guards/UnseenCode.h"

#include "Host/Handlers.h"
#include "Host/Mappings.h"
#include "Residency/Packing.h"

#include <pthread.h>

namespace tornado::runtime {

IntervalSet keptBesideUnseenCode(const Thread &thread, WorkspaceAccess &access,
                                 const Frame &frame) {
  // Unseen code may move a fiber to another thread, which has a table of its own.
  if (thread.task || thread.dryRun || !contains(threadsStack(), bytesOf(&frame, 1)))
    return residentIn(thread);
  return residentIn(thread) | access.change().residency.unescapedSpans();
}

/// A child has no device, so its parent's data has to come back first.
static void flushBeforeFork() {
  Thread *thread = Thread::existing();
  if (!thread || CodeOwner::isRuntime() || thread->token.kind != Token::Kind::Foreign)
    return;
  thread->leaveUnseenCode();
  shielded([&] {
    WorkspaceAccess access(*thread);
    // A driver that builds may fork too.
    PackingBan ban;
    access.change().flush(
        causeAt(*thread, thread->token.caller, thread->token.line, "the program forks"));
  });
}

void expectUnseenCode() {
  doubtHandlers();
  // The latest handler runs first, before the runtime and the drivers take their locks.
  [[maybe_unused]] static const int registered = pthread_atfork(flushBeforeFork, nullptr, nullptr);
}

void enterUnseenCode(const Thread &thread) {
  const Token &token = thread.token;
  if (!thread.inspector || token.kind != Token::Kind::Foreign || thread.leader)
    return;
  shielded([&] {
    IntervalSet promised = residentIn(thread);
    for (std::size_t index = token.firstTouch; index < thread.touches.size(); ++index)
      if (thread.touches[index].kind < bundle::Effect::Kind::Wait)
        promised.remove(thread.touches[index].bytes.extent());
    thread.inspector->enterUnseenCode(promised, token.caller->file, token.line);
  });
}

} // namespace tornado::runtime
