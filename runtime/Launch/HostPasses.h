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
    table[slotOf(key)] = {key.unit.state, key.instance, key.site, runs, !shortcut.holdsAlways()};
    shortcuts[slotOf(key)] = shortcut;
  }
  void revoke(Key key) { table[slotOf(key)].runs_left = 0; }

  static const HostPasses &withTable(const tornado_pass *table) {
    static_assert(offsetof(HostPasses, table) == 0);
    return *reinterpret_cast<const HostPasses *>(table);
  }

  /// Glue reads this, and counts the runs down.
  std::array<tornado_pass, TORNADO_PASSES> table{};
  std::array<Shortcut, TORNADO_PASSES> shortcuts;

private:
  static std::size_t slotOf(Key key) {
    return (reinterpret_cast<std::uintptr_t>(&key.unit) / 32 * 7 + key.site) % TORNADO_PASSES;
  }
};

} // namespace tornado::runtime

#endif
