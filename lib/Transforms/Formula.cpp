#include "Formula.h"

#include "tornado/Analysis/Cycles.h"
#include "tornado/Analysis/Pseudo.h"

using namespace llvm;

namespace tornado {

static bool isOnlyRead(const bundle::Kernel &kernel, const Instruction &load) {
  std::optional<Index> tag = tagOf(&load, Tag::Access);
  Index array = tag ? kernel.accesses[*tag].array : bundle::none;
  return tag && kernel.arrays[array].storage == bundle::Storage::Shared &&
         none_of(kernel.accesses, [&](const bundle::Access &access) {
           return access.array == array && access.writes();
         });
}

std::optional<Formula> Formula::of(const LoopCode &code, const Loop &loop, Value *value) {
  constexpr unsigned mostLoads = 2;
  Formula formula;
  formula.value = value;
  formula.counter = code.loops.lookup(loop.getHeader()).counter;
  auto add = [&](Value *operand) {
    if (auto *part = dyn_cast<Instruction>(operand); part && part != formula.counter)
      (loop.contains(part) ? formula.parts : formula.invariants).insert(part);
  };
  add(value);
  unsigned loads = 0;
  for (std::size_t next = 0; next < formula.parts.size(); ++next) {
    Instruction *part = formula.parts[next];
    formula.cycles += cyclesOf(*part);
    loads += isa<LoadInst>(part);
    if (isa<PHINode>(part) || part->mayHaveSideEffects() || part->isIntDivRem() ||
        isPseudo(part, Pseudo::GetState) ||
        (part->mayReadFromMemory() && !isOnlyRead(code.kernel, *part)))
      return std::nullopt;
    for_each(part->operand_values(), add);
  }
  return formula.counter && loads <= mostLoads ? std::optional(formula) : std::nullopt;
}

Value *Formula::repeat(LoopCopy &copy, IRBuilder<> &builder, Value *step) const {
  DenseMap<Value *, Value *> known{{copy.of(counter), step}};
  for (Instruction *invariant : invariants)
    known[copy.of(invariant)] = copy.of(invariant);
  return recompute(copy.of(value), builder, known, /*mayLoad=*/true);
}

void offerInstead(IRBuilder<> &builder, Value *isChosen, Value *again, Instruction &loaded) {
  Value *either = builder.CreateSelect(isChosen, again, &loaded);
  loaded.replaceUsesWithIf(either, [&](Use &use) { return use.getUser() != either; });
}

} // namespace tornado
