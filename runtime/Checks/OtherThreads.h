// Tells the program's threads from those of the drivers and the runtime.
#ifndef TORNADO_RUNTIME_CHECKS_OTHERTHREADS_H
#define TORNADO_RUNTIME_CHECKS_OTHERTHREADS_H

namespace tornado::runtime {

/// Whether the program has been seen with a second thread, which may change memory at any time.
bool programHasThreads();

/// The threads that start while this lives are not the program's.
class ThreadsOfDrivers {
public:
  ThreadsOfDrivers();
  ~ThreadsOfDrivers();
  ThreadsOfDrivers(const ThreadsOfDrivers &) = delete;
  ThreadsOfDrivers &operator=(const ThreadsOfDrivers &) = delete;
};

} // namespace tornado::runtime

#endif
