#ifndef TORNADO_RUNTIME_SUPPORT_FORKSAFEMUTEX_H
#define TORNADO_RUNTIME_SUPPORT_FORKSAFEMUTEX_H

#include <atomic>
#include <mutex>

namespace tornado::runtime {

/// A mutex that fork() takes, so that a child inherits it unlocked and its data whole. It is for
/// short sections that take no other ForkSafeMutex, and must live as long as the process.
class ForkSafeMutex {
public:
  constexpr ForkSafeMutex() = default;

  void lock();
  void unlock() { mutex.unlock(); }

private:
  static void lockAll();
  static void unlockAll();

  std::mutex mutex;
  std::atomic<bool> listed = false;
  ForkSafeMutex *next = nullptr;
};

} // namespace tornado::runtime

#endif
