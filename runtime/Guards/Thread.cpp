#include "Guards/Thread.h"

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
  pthread_setspecific(key, instance);
  return instance;
}

} // namespace

Thread *Thread::existing() { return instance; }

Thread &Thread::current() { return instance ? *instance : *makeThread(); }

} // namespace tornado::runtime
