#include "tornado/Analysis/Analyses.h"

#include "tornado/Analysis/Accumulation.h"
#include "tornado/Analysis/Address.h"
#include "tornado/Analysis/Pseudo.h"

#include <llvm/Analysis/LoopInfo.h>
#include <llvm/IR/Dominators.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/IntrinsicInst.h>

using namespace llvm;

namespace tornado {
namespace {

/// When an inner loop becomes a dimension, what surrounds it in the outer loop runs once for each
/// of its iterations. This finds the nests in which that changes nothing.
class NestFinder {
public:
  explicit NestFinder(LoopCode &code) : code(code), dominators(code.function), loops(dominators) {}

  void run() {
    Loop *outer = &rootLoop(loops);
    code.nest = {outer->getHeader()};
    for (PHINode &phi : outer->getHeader()->phis())
      if (Value *initial = phi.getIncomingValueForBlock(outer->getLoopPreheader());
          isPseudo(initial, Pseudo::GetState))
        fields[&phi] = constantArgument(initial);

    if (code.kernel.carried == bundle::Carried::Scan)
      return;
    for (bool isTrusted = true; outer->getSubLoops().size() == 1 && !code.checksScratchScalars &&
                                code.nest.size() < bundle::maxLoopDepth;) {
      Loop *inner = outer->getSubLoops().front();
      if (!code.loops.lookup(inner->getHeader()).counter || !passesStateOn(*outer, *inner) ||
          anyBetween(*outer, *inner, [](Instruction &i) {
            return (MemoryAccess::of(&i) && i.mayWriteToMemory()) || isPseudo(&i, Pseudo::Print);
          }))
        return;
      bool isMarked = any_of(inner->blocks(), [&](BasicBlock *block) {
        return loops.getLoopFor(block) == inner &&
               any_of(*block, [](Instruction &i) { return isCallOf(&i, marker::iteration); });
      });
      if (!isMarked && !declaresItsArrays(*inner))
        return;
      // A repeated load might see what the inner loop stores.
      isTrusted &=
          isMarked && !anyBetween(*outer, *inner, [](Instruction &i) { return isa<LoadInst>(i); });
      code.kernel.trustedDepth += isTrusted;
      code.nest.push_back(inner->getHeader());
      outer = inner;
    }
  }

private:
  static bool anyBetween(const Loop &outer, const Loop &inner,
                         function_ref<bool(Instruction &)> test) {
    return any_of(outer.blocks(), [&](BasicBlock *block) {
      return !inner.contains(block) && any_of(*block, test);
    });
  }

  /// The runtime cannot see a dependence through a local array.
  bool declaresItsArrays(const Loop &inner) const {
    return all_of(instructions(code.function), [&](Instruction &local) {
      return !isa<AllocaInst>(local) || any_of(local.users(), [&](User *user) {
        return cast<Instruction>(user)->isLifetimeStartOrEnd() &&
               inner.contains(cast<Instruction>(user));
      });
    });
  }

  /// The inner loop may carry only the outer loop's state, which nothing else may then update.
  bool passesStateOn(const Loop &outer, const Loop &inner) {
    DenseMap<PHINode *, unsigned> outerFields = std::move(fields);
    fields.clear();
    for (PHINode &phi : inner.getHeader()->phis()) {
      if (tagOf(&phi, Tag::Counter))
        continue;
      auto *source = dyn_cast<PHINode>(phi.getIncomingValueForBlock(inner.getLoopPreheader()));
      if (!outerFields.contains(source) || !onlyMerges(*source, phi, outer, inner))
        return false;
      fields[&phi] = outerFields[source];
      outerFields.erase(source);
    }
    for (auto [phi, field] : outerFields)
      if (!code.state[field].bearsRepetition())
        return false;
    for (Instruction &instruction : *inner.getHeader())
      if (!fields.contains(dyn_cast<PHINode>(&instruction)) &&
          any_of(instruction.users(),
                 [&](User *user) { return !inner.contains(cast<Instruction>(user)); }))
        return false;
    return true;
  }

  /// Whether, outside the inner loop, the two phis only ever merge with each other.
  static bool onlyMerges(PHINode &source, PHINode &carried, const Loop &outer, const Loop &inner) {
    ValueSet merged;
    merged.insert(&source);
    merged.insert(&carried);
    for (std::size_t next = 0; next < merged.size(); ++next)
      for (User *user : merged[next]->users())
        if (auto *instruction = cast<Instruction>(user);
            outer.contains(instruction) &&
            !(merged[next] == &carried && inner.contains(instruction)))
          merged.insert(user);
    return merged.contains(source.getIncomingValueForBlock(outer.getLoopLatch())) &&
           all_of(drop_begin(merged, 2), [&](Value *value) {
             return isa<PHINode>(value) && !inner.contains(cast<PHINode>(value)) &&
                    all_of(cast<PHINode>(value)->operands(),
                           [&](Value *v) { return merged.contains(v); });
           });
  }

  LoopCode &code;
  DominatorTree dominators;
  LoopInfo loops;
  /// The state that the innermost loop so far carries.
  DenseMap<PHINode *, unsigned> fields;
};

} // namespace

void findNest(LoopCode &code) { NestFinder(code).run(); }

} // namespace tornado
