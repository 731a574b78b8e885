// Follows addresses through choices, integers and a function's own memory, in any order of its
// statements. LLVM's underlying objects end at the first load.
#ifndef TORNADO_ANALYSIS_POINTERORIGINS_H
#define TORNADO_ANALYSIS_POINTERORIGINS_H

#include "tornado/Analysis/Address.h"

#include <llvm/ADT/SetVector.h>

#include <functional>

namespace tornado {

/// The bytes by which a pointer may lie beyond its root: from `low` to `high`, in whole strides.
struct Shift {
  Shift operator+(const Shift &other) const;
  Shift operator|(const Shift &other) const;
  bool operator==(const Shift &) const = default;

  std::int64_t low = 0, high = 0, stride = 0;
  /// Whether the strides go on to both sides.
  bool isEndless = false;
};

struct Origins {
  void merge(const Origins &other);
  void shiftBy(const Shift &shift);

  /// The kernel's own memory, and the pointers that come from the host's.
  llvm::SmallSetVector<llvm::Value *, 4> roots;
  /// By root. Those that are left out have none.
  llvm::SmallDenseMap<llvm::Value *, Shift, 2> shifts{0};
};

class PointerOrigins {
public:
  using RootTest = std::function<bool(const llvm::Value *)>;

  /// What is stored is followed only in the memory of the roots that `isOwn`.
  explicit PointerOrigins(llvm::Function &function, RootTest isOwn = isDeviceRoot);

  /// For a pointer, or an integer that may hold an address.
  Origins of(llvm::Value *value) const;
  /// Whether the access is certain to lie in the function's own memory.
  bool staysInside(const MemoryAccess &access) const;
  /// Whether a load may find what this store to the function's own memory has left.
  bool mayBeRead(const MemoryAccess &store) const;

private:
  /// Returns whether that added anything.
  bool update(llvm::Instruction &instruction);
  Origins compute(llvm::Instruction &instruction) const;
  Origins loadedBy(const MemoryAccess &load) const;
  Origins ownPartOf(llvm::Value *value) const;
  bool mayMeet(const MemoryAccess &first, const MemoryAccess &second) const;

  RootTest isOwn;
  std::vector<MemoryAccess> loads, stores;
  /// Those of `stores` that may leave an address in the function's own memory.
  std::vector<MemoryAccess> addressStores;
  llvm::DenseMap<const llvm::Value *, Origins> known;
  llvm::DenseMap<const llvm::Value *, unsigned> widenings;
};

} // namespace tornado

#endif
