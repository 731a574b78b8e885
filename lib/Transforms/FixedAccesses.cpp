#include "FixedAccesses.h"

#include "tornado/Support/Text.h"

#include <llvm/IR/InstIterator.h>
#include <llvm/IR/IntrinsicInst.h>

using namespace llvm;

namespace tornado {

FixedAccesses::FixedAccesses(LoopCode &code) {
  for (Instruction &instruction : instructions(code.function)) {
    if (auto *call = dyn_cast<MemIntrinsic>(&instruction)) {
      auto *length = dyn_cast<ConstantInt>(call->getLength());
      for (unsigned operand = 0; operand < (isa<MemTransferInst>(call) ? 2U : 1U); ++operand)
        varying.push_back({decompose(call->getArgOperand(operand), call->getDataLayout()),
                           length ? length->getZExtValue() : INT32_MAX, operand == 0});
    }
    std::optional<MemoryAccess> access = MemoryAccess::of(&instruction);
    if (!access)
      continue;
    Address address = access->address();
    bool isPrivate = isPseudo(address.root, Pseudo::Uniform) &&
                     any_of(code.sections, [&](const Section &section) {
                       return section.kind == SectionKind::Private &&
                              section.base == constantArgument(address.root);
                     });
    if (isPrivate || isDeviceRoot(address.root))
      continue;
    if (std::optional<Index> node = code.uniformNode(access->pointer->get());
        node && nodeBits(access->type)) {
      auto [base, offset] = code.nodes.splitConstant(*node);
      fixed.push_back({*access, address, *node, base, offset});
    } else {
      varying.push_back({address, access->size(), access->writes()});
    }
  }
}

bool FixedAccesses::meetsVarying(const FixedAccess &access, bool onlyWrites) const {
  return any_of(varying, [&](const Varying &other) {
    return other.address.root == access.address.root && (other.writes || !onlyWrites) &&
           !other.address.isApartFrom(other.size, access.address, access.access.size());
  });
}

void noteCopies(LoopCode &code, ArrayRef<const FixedAccess *> accesses, bool areCells) {
  for (const FixedAccess *access : accesses)
    for (std::int64_t at = access->offset; at < access->end(); ++at)
      if (auto earlier = code.copiedBytes.find({access->base, at});
          earlier != code.copiedBytes.end() && (areCells || earlier->second))
        throw Refusal{Reason::UntracedPointer, placeOf(access->access.instruction),
                      "it reaches " + quote(code.nameOf(access->node)) +
                          " both by name and through a pointer that it sets"};
  for (const FixedAccess *access : accesses)
    for (std::int64_t at = access->offset; at < access->end(); ++at)
      code.copiedBytes[{access->base, at}] = areCells;
}

std::string nameAt(const LoopCode &code, const FixedAccess &access) {
  std::string owner = code.nameOf(access.node), fields;
  // Clang names a field's address after the field. Those of the standard library start with `_`.
  for (Value *address = access.access.pointer->get(); isa<GetElementPtrInst>(address);
       address = cast<GetElementPtrInst>(address)->getPointerOperand())
    if (StringRef field = address->getName().split('.').first;
        !field.empty() && !field.starts_with("_") &&
        !is_contained({"arrayidx", "arraydecay", "add", "incdec", "real", "imag"},
                      field.rtrim("0123456789")))
      fields.insert(0, '.' + field.rtrim("0123456789").str());
  return owner == "this" && !fields.empty() ? fields.substr(1) : owner + fields;
}

} // namespace tornado
