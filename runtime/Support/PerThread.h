#ifndef TORNADO_RUNTIME_SUPPORT_PERTHREAD_H
#define TORNADO_RUNTIME_SUPPORT_PERTHREAD_H

#include "Support/Shield.h"

#include <utility>

#include <pthread.h>

namespace tornado::runtime {

/// One T for each thread, made at first need. A thread-local object would be destroyed before the
/// exit handlers, which may have marked loops and launches.
template <class T> class PerThread {
public:
  static T *existing() { return instance; }
  static T &current() { return instance ? *instance : *shielded(make); }

private:
  static T *make() {
    static const pthread_key_t key = [] {
      pthread_key_t made{};
      pthread_key_create(&made,
                         [](void *) { shielded([] { delete std::exchange(instance, nullptr); }); });
      return made;
    }();
    pthread_setspecific(key, instance = new T);
    return instance;
  }

  static inline constinit thread_local T *instance = nullptr;
};

} // namespace tornado::runtime

#endif
