#ifndef TORNADO_RUNTIME_KERNELS_FIBER_H
#define TORNADO_RUNTIME_KERNELS_FIBER_H

#include <cstddef>

#include <ucontext.h>

namespace tornado::runtime {

/// A call with a stack of its own, which can pause. It stays on the thread that made it.
class Fiber {
public:
  /// Ends the program if there is no memory for the stack.
  Fiber();
  ~Fiber();
  Fiber(const Fiber &) = delete;
  Fiber &operator=(const Fiber &) = delete;

  /// The next `resume` calls `function`, and the earlier call is forgotten.
  void prepare(void (*function)());
  /// Returns when the function pauses or returns.
  void resume();
  /// For the function.
  void pause();

private:
  std::byte *memory;
  ucontext_t own{}, caller{};
};

} // namespace tornado::runtime

#endif
