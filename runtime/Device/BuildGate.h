#ifndef TORNADO_RUNTIME_DEVICE_BUILDGATE_H
#define TORNADO_RUNTIME_DEVICE_BUILDGATE_H

#include "Device/Device.h"

#include <functional>
#include <utility>

namespace tornado::runtime {

/// While it lives, the calling thread asks it before it loads or builds a program.
class BuildGate {
public:
  struct Build {
    bool isCached = false;
    /// Whether the launch can do without it.
    bool isOptional = false;
    /// For any thread, at any time. False if another has done it. A failure is kept for the launch.
    std::function<bool()> run;
    std::size_t sourceBytes = 0;
    /// The same for builds of one source with the same options.
    const void *program = nullptr;
  };
  /// Thrown out of `Queue::kernel`, if the gate's judge does not let the build pass.
  struct Postponed {};
  using Judge = std::function<bool(const Build &)>;

  explicit BuildGate(Judge judge) : judge(std::move(judge)), outer(std::exchange(current, this)) {}
  ~BuildGate() { current = outer; }
  BuildGate(const BuildGate &) = delete;
  BuildGate &operator=(const BuildGate &) = delete;

  static bool exists() { return current != nullptr; }
  static void ask(Build build) {
    build.isOptional = current->isOptional;
    if (!current->judge(build))
      throw Postponed();
  }

  /// Gives null if the kernel is postponed.
  template <class Getter> static Kernel *optionally(Getter get) {
    if (!current)
      return &get();
    BuildGate gate(current->judge);
    gate.isOptional = true;
    try {
      return &get();
    } catch (const Postponed &) {
      return nullptr;
    }
  }

private:
  static inline constinit thread_local BuildGate *current = nullptr;

  Judge judge;
  BuildGate *outer;
  bool isOptional = false;
};

} // namespace tornado::runtime

#endif
