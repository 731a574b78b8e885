#include "Device/BackgroundJobs.h"

#include "Device/DriverUse.h"
#include "Device/ProcessState.h"
#include "Support/Overhead.h"
#include "Support/Shield.h"

#include <algorithm>
#include <tuple>

#include <unistd.h>

namespace tornado::runtime {

void BackgroundJobs::Shared::work(std::list<Job>::iterator first) {
  DriverUse use;
  begun.release();
  for (auto job = first;;) {
    shielded([&] { job->run(); });
    std::lock_guard lock(mutex);
    running.erase(job);
    if (waiting.empty() || anotherThreadIsExiting()) {
      --threadsAtWork;
      return;
    }
    job = std::ranges::max_element(waiting, {}, &Job::worth);
    running.splice(running.end(), waiting, job);
  }
}

void BackgroundJobs::forgetParentsJobs() {
  if (shared && shared->process != getpid())
    wait();
}

bool BackgroundJobs::start(Job job, std::size_t mostThreads) {
  forgetParentsJobs();
  // A signal could come while the driver has the handler. The handlers that are seen while a job
  // runs are the driver's.
  return (isRunning() || !handlesSignals()) && startOnThread(std::move(job), mostThreads);
}

void BackgroundJobs::runTogether(const std::vector<Job> &jobs, std::size_t mostThreads) {
  forgetParentsJobs();
  KeptProcessState kept;
  kept.deferSignals();
  for (const Job &job : jobs)
    if (!startOnThread(job, mostThreads))
      job.run();
  join(Rest::Finished);
}

bool BackgroundJobs::startOnThread(Job job, std::size_t mostThreads) {
  // A driver needs the loader's lock.
  if (isInsideDlopen())
    return false;
  if (!shared)
    (shared = std::make_unique<Shared>())->process = getpid();
  std::unique_lock lock(shared->mutex);
  if (shared->threadsAtWork >= mostThreads) {
    shared->waiting.push_back(std::move(job));
    return true;
  }
  auto first = shared->running.insert(shared->running.end(), std::move(job));
  try {
    HelperMark mark;
    shared->threads.emplace_back(&Shared::work, shared.get(), first);
  } catch (const std::exception &) {
    shared->running.erase(first);
    return false;
  }
  ++shared->threadsAtWork;
  lock.unlock();
  // From here on, an exit waits for the job.
  shared->begun.acquire();
  return true;
}

bool BackgroundJobs::has(const void *subject) {
  if (!isRunning() || shared->process != getpid())
    return false;
  std::lock_guard lock(shared->mutex);
  return std::ranges::count(shared->waiting, subject, &Job::subject) ||
         std::ranges::count(shared->running, subject, &Job::subject);
}

void BackgroundJobs::join(Rest rest) {
  if (!shared)
    return;
  shielded([this, rest] {
    // A forked child has no such threads.
    if (shared->process != getpid()) {
      std::ignore = shared.release();
      return;
    }
    SetUpWait setUp;
    if (rest == Rest::Dropped) {
      std::lock_guard lock(shared->mutex);
      shared->waiting.clear();
    }
    for (std::thread &thread : shared->threads)
      thread.join();
    shared.reset();
  });
}

} // namespace tornado::runtime
