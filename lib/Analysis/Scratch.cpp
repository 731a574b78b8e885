#include "Scratch.h"

#include "tornado/Analysis/Variants.h"

#include <llvm/IR/InstIterator.h>
#include <llvm/IR/IntrinsicInst.h>

using namespace llvm;

namespace tornado {
namespace {

/// The region of the innermost loop in whose body each of the variable's lives starts.
Index scopeOf(Value *root, Regions &regions, const LoopInfo &loops) {
  const Loop *scope = nullptr;
  for (User *user : root->users()) {
    auto *start = dyn_cast<IntrinsicInst>(user);
    if (!start || start->getIntrinsicID() != Intrinsic::lifetime_start)
      continue;
    scope = scope ? scope : loops.getLoopFor(start->getParent());
    while (scope && !scope->contains(start))
      scope = scope->getParentLoop();
    if (!scope)
      break;
  }
  return scope ? regions.regionOf(scope->getHeader()) : bundle::none;
}

bool isUnusedAfter(const LoopCode &code, const bundle::Array &array) {
  const bundle::Node &base = code.nodes[array.base];
  return array.storage == bundle::Storage::Private ||
         (base.op == Op::ObjectAddress && code.outlined.objects[base.immediate].isUnusedAfter);
}

} // namespace

void describeScratch(LoopCode &code, Regions &regions, const LoopInfo &loops,
                     ArrayRef<MemoryAccess> locals) {
  bundle::Kernel &kernel = code.kernel;
  bundle::PhasedVariant &variant = kernel.phased;
  DenseMap<Value *, Index> numbers;
  for (const MemoryAccess &access : MemoryAccess::allIn(code.function)) {
    std::optional<Index> tag = tagOf(access.instruction, Tag::Access);
    Index array = tag ? kernel.accesses[*tag].array : bundle::none;
    Value *root = access.address().root;
    if (tag && kernel.arrays[array].storage >= bundle::Storage::Private &&
        numbers.try_emplace(root, variant.scratch.size()).second)
      variant.scratch.push_back(
          {kernel.arrays[array].name, array, 0,
           isa<AllocaInst>(root) ? scopeOf(root, regions, loops) : bundle::none,
           isUnusedAfter(code, kernel.arrays[array])});
  }
  for (const MemoryAccess &access : locals) {
    Instruction *instruction = access.instruction;
    auto *local = cast<AllocaInst>(access.address().root);
    if (numbers.try_emplace(local, variant.scratch.size()).second)
      variant.scratch.push_back({local->getName().split('.').first.str(), bundle::none,
                                 *local->getAllocationSize(local->getDataLayout()),
                                 scopeOf(local, regions, loops), true});
    setTag(instruction, Tag::Local, variant.localAccesses.size());
    variant.localAccesses.push_back({access.writes()                ? bundle::Access::Kind::Write
                                     : regions.rereads(instruction) ? bundle::Access::Kind::Reread
                                                                    : bundle::Access::Kind::Read,
                                     bundle::Operator::Add, numbers[local],
                                     regions.regionOf(instruction->getParent()),
                                     regions.offsetOf(access.address()), unsigned(access.size()),
                                     false, placeOf(instruction).line});
  }
}

std::optional<Index> scratchOf(const bundle::Kernel &kernel, const Instruction &access) {
  const bundle::PhasedVariant &variant = kernel.phased;
  if (std::optional<Index> local = tagOf(&access, Tag::Local))
    return variant.localAccesses[*local].array;
  std::optional<Index> tag = tagOf(&access, Tag::Access);
  for (auto [number, scratch] : enumerate(variant.scratch))
    if (tag && scratch.array == kernel.accesses[*tag].array)
      return number;
  return std::nullopt;
}

} // namespace tornado
