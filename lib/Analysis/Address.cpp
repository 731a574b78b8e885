#include "tornado/Analysis/Address.h"

#include "tornado/Analysis/Pseudo.h"

#include <llvm/IR/GetElementPtrTypeIterator.h>
#include <llvm/IR/InstIterator.h>

using namespace llvm;

namespace tornado {
namespace {

/// The bytes from the constant that the subscripts can reach, if types bound them all.
std::optional<std::int64_t> reachOf(const Address &address, std::uint64_t size) {
  for (const Address::Term &term : address.terms) {
    if (term.length <= 1)
      return std::nullopt;
    size += (term.length - 1) * term.scale;
  }
  return size;
}

} // namespace

bool Address::isApartFrom(std::uint64_t size, const Address &other, std::uint64_t otherSize) const {
  std::optional<std::int64_t> reach = reachOf(*this, size), otherReach = reachOf(other, otherSize);
  if (terms == other.terms)
    reach = size, otherReach = otherSize;
  return root == other.root &&
         ((reach && constant + *reach <= other.constant) ||
          (otherReach && other.constant + *otherReach <= constant)) &&
         (reach || other.constant < constant) && (otherReach || constant < other.constant);
}

Address decompose(Value *pointer, const DataLayout &layout) {
  auto *step = dyn_cast<GEPOperator>(pointer);
  if (!step)
    return {pointer, 0, {}};
  Address address = decompose(step->getPointerOperand(), layout);
  Type *outer = nullptr;
  for (auto at = gep_type_begin(step); at != gep_type_end(step);
       outer = at.getIndexedType(), ++at) {
    auto *constant = dyn_cast<ConstantInt>(at.getOperand());
    if (StructType *record = at.getStructTypeOrNull()) {
      address.constant +=
          layout.getStructLayout(record)->getElementOffset(constant->getZExtValue());
      continue;
    }
    std::int64_t scale = at.getSequentialElementStride(layout);
    if (constant)
      address.constant += constant->getSExtValue() * scale;
    else if (scale)
      address.terms.push_back(
          {at.getOperand(), scale, outer && outer->isArrayTy() ? outer->getArrayNumElements() : 0});
  }
  return address;
}

std::optional<MemoryAccess> MemoryAccess::of(Instruction *instruction) {
  if (auto *load = dyn_cast<LoadInst>(instruction))
    return MemoryAccess{load, &load->getOperandUse(0), load->getType(), load->getAlign()};
  if (auto *store = dyn_cast<StoreInst>(instruction))
    return MemoryAccess{store, &store->getOperandUse(1), store->getValueOperand()->getType(),
                        store->getAlign()};
  if (auto *update = dyn_cast<AtomicRMWInst>(instruction))
    return MemoryAccess{update, &update->getOperandUse(0), update->getType(), update->getAlign()};
  if (auto *swap = dyn_cast<AtomicCmpXchgInst>(instruction))
    return MemoryAccess{swap, &swap->getOperandUse(0), swap->getNewValOperand()->getType(),
                        swap->getAlign()};
  return std::nullopt;
}

std::vector<MemoryAccess> MemoryAccess::allIn(Function &function) {
  std::vector<MemoryAccess> accesses;
  for (Instruction &instruction : instructions(function))
    if (std::optional<MemoryAccess> access = of(&instruction))
      accesses.push_back(*access);
  return accesses;
}

bool isDeviceRoot(const Value *root) {
  return isa<AllocaInst, GlobalVariable, Argument>(root) || isPseudo(root, Pseudo::StateAddress) ||
         isPseudo(root, Pseudo::GroupMemory);
}

} // namespace tornado
