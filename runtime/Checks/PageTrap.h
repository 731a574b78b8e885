#ifndef TORNADO_RUNTIME_CHECKS_PAGETRAP_H
#define TORNADO_RUNTIME_CHECKS_PAGETRAP_H

#include "Host/HostMemory.h"

#include <memory>

namespace tornado::runtime {

/// Notes the first access to some whole pages, which then goes ahead.
class PageTrap {
public:
  struct Access {
    std::uintptr_t address = 0;
    /// Whether it came from the thread that set the trap.
    bool isOwn = false;
  };
  struct Slot;

  /// Null if the pages cannot be protected.
  static std::unique_ptr<PageTrap> set(ByteRange pages);

  explicit PageTrap(Slot &slot) : slot(slot) {}
  ~PageTrap();
  PageTrap(const PageTrap &) = delete;
  PageTrap &operator=(const PageTrap &) = delete;

  std::optional<Access> firstAccess() const;

private:
  Slot &slot;
};

} // namespace tornado::runtime

#endif
