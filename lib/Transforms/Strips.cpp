#include "Strips.h"

#include "tornado/Analysis/Address.h"
#include "tornado/Analysis/Polynomial.h"

#include <llvm/IR/Dominators.h>

using namespace llvm;
using Freedom = tornado::bundle::TreeLoop::Freedom;

namespace tornado {
namespace {

Freedom freedomOf(const LoopCode &code, const Loop &loop) {
  const std::vector<bundle::TreeLoop> &tree = code.kernel.phased.loops;
  return std::ranges::find(tree, code.loops.lookup(loop.getHeader()).region,
                           &bundle::TreeLoop::region)
      ->freedom;
}

/// 0 unless it is a constant.
std::int64_t strideOf(const LoopCode &code, const bundle::Access &access, const Loop &loop) {
  std::optional<Polynomial> stride =
      Polynomial::of(code.nodes, access.offset).strideAt(code.nodes, loop.getLoopDepth() - 1);
  return stride ? stride->asConstant().value_or(0) : 0;
}

/// Whether a step loads what the one before it has stored. `tag` says among which accesses.
bool hasRecurrence(const LoopCode &code, const Loop &loop, Tag tag, ArrayRef<bundle::Access> all) {
  std::vector<bundle::Access> accesses;
  for (BasicBlock *block : loop.blocks())
    for (Instruction &instruction : *block)
      if (std::optional<Index> number = tagOf(&instruction, tag))
        accesses.push_back(all[*number]);
  return any_of(accesses, [&](const bundle::Access &store) {
    std::int64_t stride = store.writes() ? strideOf(code, store, loop) : 0;
    return stride && any_of(accesses, [&](const bundle::Access &load) {
             return load.array == store.array && load.reads() &&
                    Polynomial::of(code.nodes, store.offset)
                            .plus(Polynomial::of(code.nodes, load.offset), -1)
                            .asConstant() == stride;
           });
  });
}

bool keepsItsOrder(const LoopCode &code, const Loop &loop) {
  return freedomOf(code, loop) < Freedom::Reducing ||
         hasRecurrence(code, loop, Tag::Access, code.kernel.accesses) ||
         hasRecurrence(code, loop, Tag::Local, code.kernel.phased.localAccesses);
}

/// Whether each step makes it, at the next element.
bool walksAlong(const LoopCode &code, const MemoryAccess &access, const Loop &loop,
                const DominatorTree &dominators) {
  const bundle::Access &described = code.kernel.accesses[*tagOf(access.instruction, Tag::Access)];
  return described.kind <= bundle::Access::Kind::Write &&
         code.kernel.arrays[described.array].storage == bundle::Storage::Shared &&
         is_contained({32U, 64U}, nodeBits(access.type)) && !access.type->isPointerTy() &&
         access.alignment >= access.size() && access.instruction->getParent() != loop.getHeader() &&
         dominators.dominates(access.instruction->getParent(), loop.getLoopLatch()) &&
         std::abs(strideOf(code, described, loop)) == described.size;
}

void addStrips(const LoopCode &code, const Loop &loop, const DominatorTree &dominators,
               std::vector<bundle::Strip> &strips) {
  std::map<Index, std::vector<MemoryAccess>> ofArrays;
  for (const MemoryAccess &access : MemoryAccess::allIn(code.function))
    if (std::optional<Index> tag = tagOf(access.instruction, Tag::Access);
        tag && loop.contains(access.instruction))
      ofArrays[code.kernel.accesses[*tag].array].push_back(access);

  for (const auto &[array, accesses] : ofArrays) {
    auto store = find_if(accesses, std::mem_fn(&MemoryAccess::writes));
    bool isWritten = store != accesses.end();
    auto canHaveStrip = [&](const MemoryAccess &access) {
      return walksAlong(code, access, loop, dominators) &&
             (!isWritten || &access == &*store || (!access.writes() && access.type == store->type));
    };
    // No access may go past a strip that waits to be stored.
    if (isWritten && !all_of(accesses, canHaveStrip))
      continue;
    for (const MemoryAccess &access : make_filter_range(accesses, canHaveStrip))
      strips.push_back({*tagOf(access.instruction, Tag::Access),
                        isWritten ? *tagOf(store->instruction, Tag::Access) : bundle::none,
                        isWritten && dominators.dominates(store->instruction, access.instruction)});
  }
}

} // namespace

std::vector<bundle::Strip> findStrips(const LoopCode &code, const LoopInfo &loops) {
  SmallVector<Loop *, 4> innermost = loops.getLoopsInPreorder();
  erase_if(innermost, [](const Loop *loop) { return !loop->isInnermost(); });
  // Beside such a loop a work-item takes the others by itself too, where a crew would share them.
  bool isSolitary = any_of(innermost, [&](const Loop *loop) { return keepsItsOrder(code, *loop); });
  DominatorTree dominators(code.function);
  std::vector<bundle::Strip> strips;
  for (const Loop *loop : innermost)
    if (loop->getExitingBlock() == loop->getHeader() &&
        code.loops.lookup(loop->getHeader()).counter &&
        (isSolitary || freedomOf(code, *loop) == Freedom::Reducing))
      addStrips(code, *loop, dominators, strips);
  return strips;
}

} // namespace tornado
