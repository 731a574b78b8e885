#ifndef TORNADO_ANALYSIS_ADDRESS_H
#define TORNADO_ANALYSIS_ADDRESS_H

#include <llvm/IR/DataLayout.h>
#include <llvm/IR/Instructions.h>

namespace tornado {

/// A pointer as `root + constant + sum of scale * index`, in bytes.
struct Address {
  struct Term {
    /// Sign-extended to 64 bits.
    llvm::Value *index;
    std::int64_t scale;
    /// The length of the array type that it subscripts, or 0.
    std::uint64_t length = 0;

    bool operator==(const Term &other) const {
      return index == other.index && scale == other.scale;
    }
  };

  llvm::Value *root = nullptr;
  std::int64_t constant = 0;
  llvm::SmallVector<Term, 3> terms;

  bool operator==(const Address &) const = default;

  /// Whether array types or constants keep `size` bytes here apart from those at `other`.
  bool isApartFrom(std::uint64_t size, const Address &other, std::uint64_t otherSize) const;
};

Address decompose(llvm::Value *pointer, const llvm::DataLayout &layout);

/// A load, a store or an atomic operation.
struct MemoryAccess {
  llvm::Instruction *instruction;
  llvm::Use *pointer;
  llvm::Type *type;
  llvm::Align alignment;

  static std::optional<MemoryAccess> of(llvm::Instruction *instruction);
  static std::vector<MemoryAccess> allIn(llvm::Function &function);

  bool writes() const { return !llvm::isa<llvm::LoadInst>(instruction); }
  std::uint64_t size() const { return instruction->getDataLayout().getTypeStoreSize(type); }
  Address address() const { return decompose(pointer->get(), instruction->getDataLayout()); }
};

/// Whether the memory behind a root belongs to the work-item or to the kernel, not to the host.
bool isDeviceRoot(const llvm::Value *root);

} // namespace tornado

#endif
