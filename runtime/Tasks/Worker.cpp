#include "Tasks/Worker.h"

#include "Device/DriverUse.h"
#include "Device/HelperThreads.h"
#include "Device/LastThread.h"

#include <condition_variable>

#include <deque>
#include <mutex>
#include <thread>

#include <pthread.h>

namespace tornado::runtime {
namespace {

class Worker {
public:
  /// A forked child has no thread, and starts afresh.
  static Worker &instance() {
    static Worker *current = [] {
      pthread_atfork(nullptr, nullptr, [] { current = new Worker; });
      return new Worker;
    }();
    return *current;
  }

  std::uint64_t submit(std::function<void()> job) {
    std::lock_guard lock(mutex);
    if (thread == std::thread::id()) {
      exitAfterProgramsThreads();
      std::thread started([this] { serve(); });
      thread = started.get_id();
      started.detach();
    }
    jobs.push_back(std::move(job));
    changed.notify_all();
    return ++submitted;
  }

  void await(std::uint64_t number) {
    std::unique_lock lock(mutex);
    number = std::min(number, submitted);
    if (std::this_thread::get_id() != thread)
      changed.wait(lock, [&] { return finished >= number; });
  }

private:
  /// Tasks are the program's code, but an idle worker must not keep the process alive.
  void awaitWork(std::unique_lock<std::mutex> &lock) {
    constexpr std::chrono::milliseconds untilIdle(20);
    auto hasWork = [&] { return !jobs.empty(); };
    if (changed.wait_for(lock, untilIdle, hasWork))
      return;
    sigset_t idle = helperMask(), working{};
    pthread_sigmask(SIG_SETMASK, &idle, &working);
    changed.wait(lock, hasWork);
    pthread_sigmask(SIG_SETMASK, &working, nullptr);
  }

  [[noreturn]] void serve() {
    for (std::unique_lock lock(mutex);; ++finished, changed.notify_all()) {
      awaitWork(lock);
      std::function<void()> job = std::move(jobs.front());
      jobs.pop_front();
      lock.unlock();
      job();
      lock.lock();
    }
  }

  std::mutex mutex;
  std::condition_variable changed;
  std::deque<std::function<void()>> jobs;
  std::uint64_t submitted = 0, finished = 0;
  std::thread::id thread;
};

/// The exiting thread's own destructors run before any exit handler, the driver's included.
struct ExitWatch {
  ~ExitWatch() { awaitAllJobs(); }
};

} // namespace

std::uint64_t submitJob(std::function<void()> job) {
  [[maybe_unused]] thread_local ExitWatch watch;
  finishBeforeExit(awaitAllJobs);
  return Worker::instance().submit(std::move(job));
}

void awaitJob(std::uint64_t number) { Worker::instance().await(number); }

void awaitAllJobs() { awaitJob(UINT64_MAX); }

} // namespace tornado::runtime
