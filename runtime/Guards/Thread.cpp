#include "Guards/Thread.h"

#include "Support/Settings.h"

#include <pthread.h>

namespace tornado::runtime {
namespace {

// A thread-local object would be destroyed before the exit handlers, which may have marked loops.
constinit thread_local Thread *instance = nullptr;

Thread *makeThread() {
  static const pthread_key_t key = [] {
    pthread_key_t made{};
    pthread_key_create(&made, [](void *thread) {
      instance = nullptr;
      delete static_cast<Thread *>(thread);
    });
    return made;
  }();
  KeptErrno kept;
  instance = new Thread;
  if (settings().checks.any())
    instance->checker = std::make_unique<Checker>(instance->launcher);
  pthread_setspecific(key, instance);
  return instance;
}

} // namespace

Thread *Thread::existing() { return instance; }

Thread &Thread::current() { return instance ? *instance : *makeThread(); }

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
