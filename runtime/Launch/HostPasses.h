// Lets a loop that is sure to stay on the host go there in a few nanoseconds.
#ifndef TORNADO_RUNTIME_LAUNCH_HOSTPASSES_H
#define TORNADO_RUNTIME_LAUNCH_HOSTPASSES_H

#include "Placement/Shortcut.h"

namespace tornado::runtime {

/// They hold for one thread, outside any scope, while it has nothing on a device. Each is a copy of
/// what its site knows, because following pointers to that would take longer than all the rest.
class HostPasses {
public:
  /// A loop as its glue names it.
  struct Key {
    const tornado_unit &unit;
    unsigned site;
    std::uint64_t instance;
  };

  /// For so many runs in which the shortcut holds.
  void grant(Key key, const Shortcut &shortcut, std::uint32_t runs) {
    slotOf(key) = {key.unit.state, key.instance, key.site, runs, shortcut};
  }
  void revoke(Key key) { slotOf(key).runsLeft = 0; }

  bool use(Key key, std::span<const tornado_object> objects) {
    Pass &pass = slotOf(key);
    if (!pass.runsLeft || pass.unit != key.unit.state || pass.site != key.site ||
        pass.instance != key.instance || !pass.shortcut.holds(objects))
      return false;
    --pass.runsLeft;
    return true;
  }

private:
  struct Pass {
    /// A unit's state outlives its library, and so names it for good.
    const void *unit = nullptr;
    std::uint64_t instance = 0;
    unsigned site = 0;
    std::uint32_t runsLeft = 0;
    Shortcut shortcut;
  };

  Pass &slotOf(Key key) {
    return passes[(reinterpret_cast<std::uintptr_t>(&key.unit) / sizeof key.unit * 7 + key.site) %
                  passes.size()];
  }

  std::array<Pass, 64> passes;
};

} // namespace tornado::runtime

#endif
