#ifndef TORNADO_RUNTIME_DEVICE_WORKERTHREADS_H
#define TORNADO_RUNTIME_DEVICE_WORKERTHREADS_H

#include "Device/ProcessState.h"

#include <array>

namespace tornado::runtime {

/// The threads that this one starts while the object lives. They are told by the name that they
/// inherit, and get stacks that suit a compiler.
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
  HelperMark mark;
  /// The default size of a stack, if it had to be raised.
  std::size_t smallStackBytes = 0;
};

/// Of a thread that is started with no size of its own.
std::size_t defaultStackBytes();

} // namespace tornado::runtime

#endif
