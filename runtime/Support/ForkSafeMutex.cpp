#include "Support/ForkSafeMutex.h"

#include <pthread.h>

namespace tornado::runtime {
namespace {

constinit std::mutex listMutex;
constinit ForkSafeMutex *firstListed = nullptr;

} // namespace

void ForkSafeMutex::lock() {
  if (!listed.load(std::memory_order_acquire)) {
    // Unlike the guard of a static variable, pthread_once recovers from a fork.
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, [] { pthread_atfork(lockAll, unlockAll, unlockAll); });
    std::lock_guard lock(listMutex);
    if (!listed) {
      next = firstListed;
      firstListed = this;
      listed = true;
    }
  }
  mutex.lock();
}

void ForkSafeMutex::lockAll() {
  listMutex.lock();
  for (ForkSafeMutex *each = firstListed; each; each = each->next)
    each->mutex.lock();
}

void ForkSafeMutex::unlockAll() {
  for (ForkSafeMutex *each = firstListed; each; each = each->next)
    each->mutex.unlock();
  listMutex.unlock();
}

} // namespace tornado::runtime
