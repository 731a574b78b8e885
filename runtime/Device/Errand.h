#ifndef TORNADO_RUNTIME_DEVICE_ERRAND_H
#define TORNADO_RUNTIME_DEVICE_ERRAND_H

#include <atomic>
#include <functional>
#include <memory>
#include <semaphore>
#include <thread>

#include <sys/types.h>

namespace tornado::runtime {

/// One job at a time for a driver, on a thread of its own.
///
/// A driver that starts or builds changes the environment and the signal handlers, and has child
/// processes. So the owner must wait for the job before the program runs code that could notice.
class Errand {
public:
  Errand() = default;
  ~Errand() { wait(); }
  Errand(const Errand &) = delete;
  Errand &operator=(const Errand &) = delete;

  /// The job must not throw. It runs on the calling thread where another would not be safe.
  void start(const std::function<void()> &job);
  bool isRunning() {
    if (thread && isDone)
      wait();
    return thread != nullptr;
  }
  void wait();

private:
  std::unique_ptr<std::thread> thread;
  std::binary_semaphore begun{0};
  std::atomic<bool> isDone = false;
  pid_t process = 0;
};

} // namespace tornado::runtime

#endif
