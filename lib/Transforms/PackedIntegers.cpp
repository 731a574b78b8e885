// Clang passes a small structure as one integer. Its fields can only be seen to be accumulated
// once they are loaded and stored one by one.
#include "Passes.h"

#include <llvm/IR/PatternMatch.h>

using namespace llvm;

namespace tornado {
namespace {

/// Replaces a load or a store with those of pieces, the first of them `width` bytes wide.
void splitAccess(const MemoryAccess &access, std::uint64_t width) {
  IRBuilder<> builder(access.instruction);
  auto *store = dyn_cast<StoreInst>(access.instruction);
  Type *whole = builder.getIntNTy(access.size() * 8);
  Value *value =
      store ? builder.CreateZExt(store->getValueOperand(), whole) : ConstantInt::get(whole, 0);
  for (std::uint64_t at = 0; at < access.size(); at += width) {
    width = std::min(width, bit_floor(access.size() - at));
    Type *piece = builder.getIntNTy(width * 8);
    Value *pointer =
        builder.CreateConstInBoundsGEP1_64(builder.getInt8Ty(), access.pointer->get(), at);
    Align alignment = commonAlignment(access.alignment, at);
    if (store)
      builder.CreateAlignedStore(builder.CreateTrunc(builder.CreateLShr(value, at * 8), piece),
                                 pointer, alignment);
    else
      value = builder.CreateOr(
          builder.CreateShl(
              builder.CreateZExt(builder.CreateAlignedLoad(piece, pointer, alignment), whole),
              at * 8),
          value);
  }
  if (!store)
    access.instruction->replaceAllUsesWith(builder.CreateTrunc(value, access.type));
  access.instruction->eraseFromParent();
}

/// The variables' words that are given two halves, as beside a wider field they are aligned too.
std::vector<Address> findPairs(ArrayRef<MemoryAccess> accesses) {
  using namespace PatternMatch;
  std::vector<Address> pairs;
  for (const MemoryAccess &access : accesses)
    if (Value *low = nullptr;
        isa<StoreInst>(access.instruction) && access.type->isIntegerTy(64) &&
        isPseudo(access.address().root, Pseudo::Uniform) && access.address().terms.empty() &&
        match(access.instruction->getOperand(0),
              m_c_Or(m_Shl(m_ZExt(m_Value()), m_SpecificInt(32)), m_ZExt(m_Value(low)))) &&
        low->getType()->isIntegerTy(32))
      pairs.push_back(access.address());
  return pairs;
}

} // namespace

bool splitPackedIntegers(Function &function) {
  bool changed = false;
  const std::vector<MemoryAccess> accesses = MemoryAccess::allIn(function);
  const std::vector<Address> pairs = findPairs(accesses);
  for (const MemoryAccess &access : accesses) {
    if (!access.type->isIntegerTy() || access.instruction->isAtomic())
      continue;
    // An eight-byte integer of the user's is aligned to eight, unless its structure is packed.
    bool holdsFields = access.size() > access.alignment.value() && access.alignment.value() >= 2;
    if (holdsFields || access.size() > 8 || !has_single_bit(access.size())) {
      splitAccess(access, holdsFields ? std::min<std::uint64_t>(access.alignment.value(), 8) : 8);
      changed = true;
    } else if (access.size() == 8 && is_contained(pairs, access.address())) {
      splitAccess(access, 4);
      changed = true;
    }
  }
  return changed;
}

} // namespace tornado
