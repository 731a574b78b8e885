// Sorts a loop's accesses by whether their addresses are the same in all iterations.
#ifndef TORNADO_LIB_TRANSFORMS_FIXEDACCESSES_H
#define TORNADO_LIB_TRANSFORMS_FIXEDACCESSES_H

#include "Passes.h"

namespace tornado {

struct FixedAccess {
  MemoryAccess access;
  Address address;
  /// The whole address, and the same as `base + offset`.
  Index node, base;
  std::int64_t offset;

  std::int64_t end() const { return offset + std::int64_t(access.size()); }
  bool overlaps(const FixedAccess &other) const {
    return base == other.base && offset < other.end() && other.offset < end();
  }
};

class FixedAccesses {
public:
  explicit FixedAccesses(LoopCode &code);

  /// Whether an access with a varying subscript, or a `memcpy`, might meet this one.
  bool meetsVarying(const FixedAccess &access, bool onlyWrites) const;

  /// Those of private sections are left out.
  std::vector<FixedAccess> fixed;

private:
  struct Varying {
    Address address;
    std::uint64_t size;
    bool writes;
  };
  std::vector<Varying> varying;
};

/// Notes that the kernel will work on a copy of these bytes. An access that was found too late to
/// share the copy would see other values, so that throws Refusal.
void noteCopies(LoopCode &code, llvm::ArrayRef<const FixedAccess *> accesses, bool areCells);

/// What the source calls the thing at an address.
std::string nameAt(const LoopCode &code, const FixedAccess &access);

} // namespace tornado

#endif
