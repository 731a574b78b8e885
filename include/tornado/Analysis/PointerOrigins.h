// Follows addresses through choices, integers and a function's own memory, in any order of its
// statements. LLVM's underlying objects end at the first load.
#ifndef TORNADO_ANALYSIS_POINTERORIGINS_H
#define TORNADO_ANALYSIS_POINTERORIGINS_H

#include "tornado/Analysis/Address.h"

#include <llvm/ADT/SetVector.h>

#include <functional>

namespace tornado {

struct Origins {
  /// Whether this added anything.
  bool merge(const Origins &other);

  /// The kernel's own memory, and the pointers that come from the host's.
  llvm::SmallSetVector<llvm::Value *, 4> roots;
  /// Whether it may lie at a distance from its root.
  bool isShifted = false;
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
  Origins compute(llvm::Instruction &instruction) const;
  Origins loadedBy(const MemoryAccess &load) const;
  Origins ownPartOf(llvm::Value *value) const;
  bool mayMeet(const MemoryAccess &first, const MemoryAccess &second) const;

  RootTest isOwn;
  std::vector<MemoryAccess> loads, stores;
  /// Those of `stores` that may leave an address in the function's own memory.
  std::vector<MemoryAccess> addressStores;
  llvm::DenseMap<const llvm::Value *, Origins> known;
};

} // namespace tornado

#endif
