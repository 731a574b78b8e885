#include "Deferral.h"
#include "Formula.h"

#include "tornado/Analysis/Polynomial.h"
#include "tornado/Analysis/Pseudo.h"

#include <llvm/Analysis/PostDominators.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/Transforms/Utils/BasicBlockUtils.h>

using namespace llvm;

namespace tornado {
namespace {

Value *askForChoice(IRBuilder<> &builder) {
  return createPseudo(builder, Pseudo::Defers, builder.getInt1Ty(), {});
}

/// Most GPUs are so slow at doubles that their memory is the faster way for those.
bool isWorthRepeating(const Formula &formula) {
  constexpr unsigned mostCycles = 32, mostCyclesInDoubles = 4;
  bool hasDoubles =
      any_of(formula.parts, [](Instruction *part) { return part->getType()->isDoubleTy(); });
  return formula.cycles <= (hasDoubles ? mostCyclesInDoubles : mostCycles);
}

class Deferrer {
public:
  Deferrer(LoopCopy &copy, StoreInst &first, StoreInst &last)
      : copy(copy), code(copy.code), first(first), last(last), producer(loopOf(first)),
        consumer(loopOf(last)) {}

  bool run(ArrayRef<Instruction *> accesses) {
    std::optional<Formula> formula =
        overwritesAll() && all_of(accesses, [&](Instruction *each) { return isBetween(*each); })
            ? Formula::of(code, *producer, first.getValueOperand())
            : std::nullopt;
    if (!formula || !isWorthRepeating(*formula))
      return false;
    for (Instruction *load : make_filter_range(accesses, IsaPred<LoadInst>)) {
      Instruction *loaded = copy.of(load);
      IRBuilder<> builder(loaded->getNextNode());
      Value *again = producer->contains(load)
                         ? copy.of(&first)->getValueOperand()
                         : formula->repeat(copy, builder, copy.of(factsOf(*consumer).counter));
      offerInstead(builder, askForChoice(builder), again, *loaded);
    }
    setTag(copy.of(&first), Tag::Deferred, 0);
    return true;
  }

private:
  const Loop *loopOf(const Instruction &access) const {
    return copy.loops.getLoopFor(access.getParent());
  }
  LoopFacts factsOf(const Loop &loop) const { return code.loops.lookup(loop.getHeader()); }
  Index offsetOf(const Instruction &access) const {
    return code.kernel.accesses[*tagOf(&access, Tag::Access)].offset;
  }

  bool isInEachStep(const StoreInst &store) const {
    const Loop *loop = loopOf(store);
    return loop && loop->isInnermost() && factsOf(*loop).counter &&
           code.kernel.regions[factsOf(*loop).region].kind == bundle::Region::Kind::Loop &&
           copy.dominators.dominates(store.getParent(), loop->getLoopLatch());
  }

  /// Whether two sibling loops store the same elements, one after the other.
  bool overwritesAll() const {
    if (!isInEachStep(first) || !isInEachStep(last) || producer == consumer ||
        producer->getParentLoop() != consumer->getParentLoop() ||
        code.nodes.traits(offsetOf(first)).isOpaque)
      return false;
    auto tripsOf = [&](const Loop *loop) {
      return code.kernel.regions[factsOf(*loop).region].node;
    };
    std::optional<Polynomial> stride = Polynomial::of(code.nodes, offsetOf(first))
                                           .strideAt(code.nodes, producer->getLoopDepth() - 1);
    return tripsOf(producer) == tripsOf(consumer) && stride &&
           stride->asConstant() == std::int64_t(MemoryAccess::of(&first)->size()) &&
           copy.dominators.dominates(producer->getHeader(), consumer->getHeader()) &&
           PostDominatorTree(code.function).dominates(consumer->getHeader(), producer->getHeader());
  }

  /// Whether it is to its step's element, from the first store of that to the last.
  bool isBetween(Instruction &access) const {
    if (offsetOf(access) != offsetOf(first) ||
        MemoryAccess::of(&access)->type != first.getValueOperand()->getType())
      return false;
    return isa<StoreInst>(access) ||
           (isa<LoadInst>(access) &&
            (producer->contains(&access)
                 ? copy.dominators.dominates(&first, &access)
                 : consumer->contains(&access) && copy.dominators.dominates(&access, &last)));
  }

  LoopCopy &copy;
  const LoopCode &code;
  StoreInst &first, &last;
  const Loop *producer, *consumer;
};

} // namespace

bool offerDeferral(LoopCopy &copy, ArrayRef<Instruction *> accesses) {
  SmallVector<Instruction *, 2> stores(make_filter_range(accesses, IsaPred<StoreInst>));
  if (stores.size() != 2)
    return false;
  auto &one = *cast<StoreInst>(stores[0]), &other = *cast<StoreInst>(stores[1]);
  return Deferrer(copy, one, other).run(accesses) || Deferrer(copy, other, one).run(accesses);
}

void skipDeferredStores(Function &function) {
  for (Instruction *store : to_vector(make_pointer_range(instructions(function))))
    if (tagOf(store, Tag::Deferred)) {
      IRBuilder<> builder(store);
      store->moveBefore(SplitBlockAndInsertIfElse(askForChoice(builder), store, false));
    }
}

} // namespace tornado
