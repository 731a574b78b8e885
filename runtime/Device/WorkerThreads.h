#ifndef TORNADO_RUNTIME_DEVICE_WORKERTHREADS_H
#define TORNADO_RUNTIME_DEVICE_WORKERTHREADS_H

#include "Device/ProcessState.h"

#include <array>

namespace tornado::runtime {

/// The threads that this one starts while the object lives. They are told by the name that they
/// inherit.
class WorkerThreads : Uncopyable {
public:
  WorkerThreads();
  ~WorkerThreads();

  /// Gives each a core of its own, if they are few, and as many as expected and as the usable
  /// cores.
  ///
  /// PoCL's workers sleep between kernels, and Linux often wakes two on one core while another
  /// idles. PoCL's own switch for this ignores the process's mask, and aborts if a core is barred.
  void spreadOverCores(unsigned expected) const;

private:
  std::array<char, 16> ownName{};
};

} // namespace tornado::runtime

#endif
