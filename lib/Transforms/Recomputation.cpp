#include "Recomputation.h"
#include "Formula.h"
#include "Steps.h"

#include "tornado/Analysis/Polynomial.h"

using namespace llvm;

namespace tornado {
namespace {

/// More would take longer than the two trips to memory that it saves.
constexpr unsigned mostCycles = 16;

class Recomputer {
public:
  Recomputer(LoopCopy &copy, Index scratch) : copy(copy), code(copy.code), scratch(scratch) {}

  /// The loop that fills the array, if the others have been rewritten.
  const Loop *run(std::set<Index> &repeated) {
    std::vector<MemoryAccess> loads;
    for (const MemoryAccess &access : MemoryAccess::allIn(code.function))
      if (scratchOf(code.kernel, *access.instruction) != scratch)
        continue;
      else if (!access.writes())
        loads.push_back(access);
      else if (std::exchange(store, access))
        return nullptr;
    if (!store || !isa<StoreInst>(store->instruction) || !findProducer() || !findFormula() ||
        !all_of(loads, [&](const MemoryAccess &load) { return distanceOf(load).has_value(); }))
      return nullptr;
    for (const MemoryAccess &load : loads)
      rewrite(load);
    for (Instruction *part : formula->parts)
      if (std::optional<Index> access = tagOf(part, Tag::Access))
        repeated.insert(*access);
    return producer;
  }

private:
  Polynomial offsetOf(const MemoryAccess &access) const {
    std::optional<Index> local = tagOf(access.instruction, Tag::Local);
    return Polynomial::of(
        code.nodes, local ? code.kernel.phased.localAccesses[*local].offset
                          : code.kernel.accesses[*tagOf(access.instruction, Tag::Access)].offset);
  }

  PHINode *counterOf(const Loop &loop) const { return code.loops.lookup(loop.getHeader()).counter; }

  /// Each of its steps must store the next element.
  bool findProducer() {
    BasicBlock *block = store->instruction->getParent();
    producer = copy.loops.getLoopFor(block);
    if (!producer || !producer->getParentLoop() || !producer->isInnermost() ||
        !counterOf(*producer) || !copy.dominators.dominates(block, producer->getLoopLatch()))
      return false;
    std::optional<Polynomial> stride =
        offsetOf(*store).strideAt(code.nodes, producer->getLoopDepth() - 1);
    return stride && stride->asConstant() == std::int64_t(store->size());
  }

  bool findFormula() {
    formula = Formula::of(code, *producer, store->instruction->getOperand(0));
    return formula && formula->cycles <= mostCycles;
  }

  /// For a load in a later sibling: how far the step that stored its element is ahead of its own.
  std::optional<std::int64_t> distanceOf(const MemoryAccess &load) const {
    constexpr std::int64_t farthest = 1 << 20;
    const Loop *consumer = copy.loops.getLoopFor(load.instruction->getParent());
    std::optional<std::int64_t> bytes = offsetOf(load).plus(offsetOf(*store), -1).asConstant();
    auto size = std::int64_t(store->size());
    if (!consumer || consumer == producer ||
        consumer->getParentLoop() != producer->getParentLoop() || !counterOf(*consumer) ||
        !copy.dominators.dominates(producer->getHeader(), consumer->getHeader()) ||
        load.type != store->type || !bytes || *bytes % size || std::abs(*bytes) > farthest)
      return std::nullopt;
    return *bytes / size;
  }

  void rewrite(const MemoryAccess &load) {
    Instruction *loaded = copy.of(load.instruction);
    IRBuilder<> builder(loaded->getNextNode());
    PHINode *counter = counterOf(*copy.loops.getLoopFor(load.instruction->getParent()));
    Value *again = formula->repeat(
        copy, builder, addCounters(builder, copy.of(counter), builder.getInt64(*distanceOf(load))));
    Value *isChosen =
        createPseudo(builder, Pseudo::IsRecomputed, builder.getInt1Ty(), builder.getInt32(scratch));
    offerInstead(builder, isChosen, again, *loaded);
  }

  LoopCopy &copy;
  const LoopCode &code;
  const Index scratch;
  std::optional<MemoryAccess> store;
  const Loop *producer = nullptr;
  std::optional<Formula> formula;
};

} // namespace

std::set<Index> offerRecomputation(LoopCopy &copy, std::vector<bundle::ScratchArray> &scratch) {
  std::set<Index> repeated;
  for (auto [index, array] : enumerate(scratch))
    if (const Loop *producer = Recomputer(copy, index).run(repeated))
      array.producer = copy.code.loops.lookup(producer->getHeader()).region;
  return repeated;
}

} // namespace tornado
