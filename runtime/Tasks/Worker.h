// The one thread that runs submitted executions, in order.
#ifndef TORNADO_RUNTIME_TASKS_WORKER_H
#define TORNADO_RUNTIME_TASKS_WORKER_H

#include <cstdint>
#include <functional>

namespace tornado::runtime {

/// Returns the job's number, from 1. The process waits for its jobs when it exits.
std::uint64_t submitJob(std::function<void()> job);
void awaitJob(std::uint64_t number);
/// Those that have been submitted so far.
void awaitAllJobs();

} // namespace tornado::runtime

#endif
