#ifndef TORNADO_RUNTIME_DEVICE_BACKGROUNDJOBS_H
#define TORNADO_RUNTIME_DEVICE_BACKGROUNDJOBS_H

#include <atomic>
#include <functional>
#include <list>
#include <memory>
#include <mutex>
#include <semaphore>
#include <thread>
#include <vector>

#include <sys/types.h>

namespace tornado::runtime {

/// Jobs for a driver, on threads of their own.
///
/// A driver that starts or builds changes the environment and the signal handlers, and has child
/// processes. So the owner must wait for the jobs before the program runs code that could notice.
class BackgroundJobs {
public:
  struct Job {
    /// It must not throw.
    std::function<void()> run;
    /// For `has`.
    const void *subject = nullptr;
    /// Of those that wait for a thread, the one that is worth most comes first.
    double worth = 0;
  };

  BackgroundJobs() = default;
  ~BackgroundJobs() { wait(); }
  BackgroundJobs(const BackgroundJobs &) = delete;
  BackgroundJobs &operator=(const BackgroundJobs &) = delete;

  /// False if no other thread could safely run it.
  bool start(Job job, std::size_t mostThreads = 1);
  /// Returns when all are done. The caller holds its signals back meanwhile, as it would for a job
  /// of its own, so these get threads even if the process has handlers.
  void runTogether(const std::vector<Job> &jobs, std::size_t mostThreads);
  bool isAtWork() const { return shared && shared->threadsAtWork != 0; }
  /// The same, or it has threads that have yet to be joined.
  bool hasThreads() const { return shared != nullptr; }
  bool hasEndedThreads() const { return hasThreads() && !isAtWork(); }
  void joinEndedThreads() {
    if (hasEndedThreads())
      wait();
  }
  bool isRunning() {
    joinEndedThreads();
    return hasThreads();
  }
  /// Whether a job for this subject has yet to end.
  bool has(const void *subject);
  /// Drops the jobs that have not begun.
  void wait() { join(Rest::Dropped); }

private:
  /// What becomes of the jobs that have not begun.
  enum class Rest { Dropped, Finished };
  struct Shared {
    void work(std::list<Job>::iterator first);

    pid_t process = 0;
    std::vector<std::thread> threads;
    std::binary_semaphore begun{0};
    /// Guards the rest.
    std::mutex mutex;
    std::atomic<std::size_t> threadsAtWork = 0;
    std::list<Job> waiting, running;
  };

  bool startOnThread(Job job, std::size_t mostThreads);
  void join(Rest rest);
  void forgetParentsJobs();

  /// Null while no thread has to be joined.
  std::unique_ptr<Shared> shared;
};

} // namespace tornado::runtime

#endif
