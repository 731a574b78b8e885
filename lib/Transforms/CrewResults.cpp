#include "CrewResults.h"

#include "tornado/Analysis/LlvmVersions.h"

#include <llvm/ADT/MapVector.h>
#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/Dominators.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/Transforms/Utils/Cloning.h>

using namespace llvm;

namespace tornado {
namespace {

/// A member tells the others of a -0 by the number that just beats all zeros, and of a NaN by the
/// one that beats all numbers. Only a result that is one of these two needs a replay.
Constant *signalFor(const CrewReduction &extreme, bool isNaN) {
  Type *type = extreme.phi->getType();
  bool isNegative = extreme.op == bundle::Operator::SMin;
  return ConstantFP::get(
      type, isNaN ? APFloat::getInf(type->getFltSemantics(), isNegative)
                  : APFloat::getSmallestNormalized(type->getFltSemantics(), isNegative));
}

Value *emitShare(IRBuilder<> &builder, bundle::Operator op, Value *value) {
  return createPseudo(builder, Pseudo::Share, value->getType(), {builder.getInt32(int(op)), value});
}

/// Whether some order of the factors might leave the range. If all lie on one side of 1, every
/// order does or none.
Value *emitRangeDoubt(IRBuilder<> &builder, Value *growth, Value *decay) {
  Value *one = ConstantFP::get(growth->getType(), 1);
  Value *leavesRange[] = {builder.createIsFPClass(growth, fcInf),
                          builder.createIsFPClass(decay, fcZero | fcSubnormal)};
  return builder.CreateAnd({builder.CreateFCmpOGT(growth, one), builder.CreateFCmpOLT(decay, one),
                            builder.CreateOr(leavesRange)});
}

/// Whether some members may keep a -0 from which all started, while others replace it by +0.
bool mayLoseNegativeZero(const Accumulation &extreme, const Value *first) {
  const DataLayout &layout = extreme.improvements[0].taker->getDataLayout();
  return !computeKnownFPClass(first, layout).isKnownNeverNegZero() &&
         any_of(extreme.improvements, [](const Improvement &improvement) {
           return improvement.predicate && CmpInst::isNonStrictPredicate(*improvement.predicate);
         });
}

/// A payload's chain, with each member after the one that it passes on.
ValueSet inOrderOfUse(const Update &payload) {
  ValueSet members = passThroughChain(payload), ordered;
  ordered.insert(payload.before);
  for (std::size_t next = 0; next < ordered.size(); ++next)
    for (User *user : ordered[next]->users())
      if (members.contains(user))
        ordered.insert(user);
  return ordered;
}

} // namespace

Value *CrewReduction::emitContribution(IRBuilder<> &builder, Value *value) const {
  return ordersZeros ? builder.CreateSelect(builder.createIsFPClass(value, fcNegZero),
                                            signalFor(*this, /*isNaN=*/false), value)
                     : value;
}

CrewResults::CrewResults(const bundle::Kernel &kernel, ArrayRef<BasicBlock *> blocks,
                         BasicBlock *preheader, std::vector<StepResult> found)
    : kernel(kernel), blocks(blocks), preheader(preheader) {
  for (auto &[accumulation, payloads, keepsFirst] : found) {
    auto *phi = cast<PHINode>(accumulation.chain[0]);
    bundle::Operator op = accumulation.op;
    Result &result = results.emplace_back(
        Result{std::move(accumulation), {phi, op}, phi->getIncomingValueForBlock(preheader)});
    result.payloads = std::move(payloads);
    result.keepsFirst = keepsFirst;
    // Stamps settle all ties.
    if (!phi->getType()->isFloatingPointTy() || !result.payloads.empty())
      continue;
    if (isIdempotent(op)) {
      result.extreme = describeExtreme(result.accumulation.improvements);
      result.extreme.ordersZeros |= mayLoseNegativeZero(result.accumulation, result.first);
    }
    result.own.ordersZeros = result.extreme.ordersZeros;
    result.isDoubtful =
        isIdempotent(op) ? result.extreme.showsOrder() : mindsOverflow(*phi->getFunction());
  }
}

bool CrewResults::arePossible(bool isInnermost) {
  return all_of(results, [&](Result &result) {
    result.isReplayed = result.isDoubtful && canReplay(result, isInnermost);
    return result.isReplayed || !result.isDoubtful || result.own.op == bundle::Operator::Add;
  });
}

/// A step has elements of its own in a written array. So a load finds the same value again, unless
/// a store of the same step follows it.
bool CrewResults::canReplay(const Result &result, bool isInnermost) {
  ValueSet needed;
  needed.insert(result.own.phi);
  for (BasicBlock *block : blocks)
    needed.insert(block->getTerminator());
  for (std::size_t next = 0; next < needed.size(); ++next)
    for (Value *operand : cast<User>(needed[next])->operands())
      if (auto *source = dyn_cast<Instruction>(operand);
          source && is_contained(blocks, source->getParent()))
        needed.insert(source);

  auto arrayOf = [&](Value *access) {
    std::optional<Index> tag = tagOf(access, Tag::Access);
    return tag ? kernel.accesses[*tag].array : bundle::none;
  };
  Function &function = *preheader->getParent();
  DominatorTree dominators(function);
  bool meetsWrite = false;
  for (Instruction &store : make_filter_range(instructions(function), IsaPred<StoreInst>))
    for (Value *load : make_filter_range(needed, IsaPred<LoadInst>)) {
      if (arrayOf(load) != arrayOf(&store))
        continue;
      if (is_contained(blocks, store.getParent()) &&
          !(isInnermost && dominators.dominates(&store, cast<Instruction>(load))))
        return false;
      meetsWrite = true;
    }
  readsWrites |= meetsWrite;
  return true;
}

void CrewResults::copyLoop(PHINode *counter) {
  ValueToValueMapTy copies;
  for (BasicBlock *block : blocks)
    copies[block] = replay.emplace_back(CloneBasicBlock(block, copies, "", block->getParent()));
  remapInstructionsInBlocks(replay, copies);
  setTag(cast<Instruction>(copies[counter]), Tag::Remainder, 0);
  for (Result &result : results)
    result.replayed = cast<PHINode>(copies[result.own.phi]);
  for (BasicBlock *block : replay)
    for (Instruction &instruction : make_early_inc_range(*block))
      if (isa<StoreInst>(instruction))
        instruction.eraseFromParent();
}

void CrewResults::addMirrors(Result &result) {
  IRBuilder<> builder(preheader->getTerminator());
  const Accumulation &accumulation = result.accumulation;
  bundle::Operator op = accumulation.op;
  if (op == bundle::Operator::Mul) {
    result.mirrors.push_back({mirrorGrowth(accumulation, emitGrowth(builder, result.first)), op});
    result.mirrors.push_back({mirrorDecay(accumulation, emitDecay(builder, result.first)), op});
  } else if (op == bundle::Operator::Add && !result.isReplayed) {
    result.mirrors.push_back(
        {mirrorScaled(accumulation, emitScaling(builder, result.first, result.first->getType())),
         op});
  } else if (result.extreme.takesNaN) {
    result.mirrors.push_back(
        {mirrorTaking(accumulation, builder.getInt32(1), /*onlyNaNs=*/true), bundle::Operator::Or});
  }
}

std::vector<CrewReduction> CrewResults::prepare(PHINode *counter) {
  if (any_of(results, std::mem_fn(&Result::isReplayed)))
    copyLoop(counter);
  std::vector<CrewReduction> reductions;
  for (Result &result : results) {
    if (result.isDoubtful)
      addMirrors(result);
    if (!result.payloads.empty()) {
      IRBuilder<> builder(blocks[0]->getFirstNonPHI());
      result.stamp =
          mirrorTaking({result.own.op, inOrderOfUse(result.payloads[0]), {}, {}},
                       builder.CreateAdd(counter, builder.getInt64(1)), /*onlyNaNs=*/false);
    }
    reductions.push_back(result.own);
    append_range(reductions, result.mirrors);
  }
  return reductions;
}

SmallVector<Value *> CrewResults::emitWinner(IRBuilder<> &builder, const Result &result) {
  using bundle::Operator;
  Value *own = result.own.phi, *best = emitShare(builder, result.own.op, own),
        *nobody = builder.getInt64(result.keepsFirst ? INT64_MAX : 0);
  Value *isBest = own->getType()->isIntegerTy() ? builder.CreateICmpEQ(own, best)
                                                : builder.CreateFCmpOEQ(own, best);
  Value *offer = builder.CreateSelect(
      builder.CreateAnd(isBest, builder.CreateIsNotNull(result.stamp)), result.stamp, nobody);
  Value *winner = emitShare(builder, result.keepsFirst ? Operator::SMin : Operator::SMax, offer),
        *wins = builder.CreateICmpEQ(offer, winner);
  // If nobody has taken a step, all have the values from before the loop, and all win.
  SmallVector<Value *> values{own};
  for (const Update &payload : result.payloads)
    values.push_back(payload.before);
  for (Value *&value : values) {
    Type *bits = builder.getIntNTy(nodeBits(value->getType()));
    value = builder.CreateBitCast(
        emitShare(builder, Operator::Or,
                  builder.CreateSelect(wins, builder.CreateBitCast(value, bits),
                                       Constant::getNullValue(bits))),
        value->getType());
  }
  return values;
}

std::pair<Value *, Value *> CrewResults::emitWhole(IRBuilder<> &builder, const Result &result) {
  const CrewReduction &own = result.own;
  Value *value = own.emitContribution(builder, own.phi);
  if (result.extreme.takesNaN)
    value = builder.CreateSelect(builder.CreateIsNull(result.mirrors[0].phi), value,
                                 signalFor(own, /*isNaN=*/true));
  Value *whole = emitShare(builder, own.op, value);
  // It is NaN only if all members have kept the one that they started with, and with it its bits.
  if (isIdempotent(own.op) && whole->getType()->isFloatingPointTy() &&
      !computeKnownFPClass(result.first, own.phi->getDataLayout()).isKnownNeverNaN())
    whole = builder.CreateSelect(builder.createIsFPClass(whole, fcNan), result.first, whole);
  if (!result.isDoubtful)
    return {whole, nullptr};
  auto mirror = [&](unsigned index) {
    return emitShare(builder, own.op, result.mirrors[index].phi);
  };

  if (own.op == bundle::Operator::Mul) {
    Value *growth = mirror(0);
    return {whole, emitRangeDoubt(builder, growth, mirror(1))};
  }
  if (own.op == bundle::Operator::Add) {
    Value *isLost = builder.createIsFPClass(whole, fcNan | fcInf);
    if (result.isReplayed)
      return {whole, isLost};
    return {builder.CreateSelect(
                isLost, emitScaling(builder, mirror(0), whole->getType(), /*isUp=*/true), whole),
            nullptr};
  }
  SmallVector<Value *> doubts;
  for (bool isNaN : {false, true})
    if (isNaN ? result.extreme.takesNaN : result.extreme.ordersZeros)
      doubts.push_back(builder.CreateFCmpOEQ(whole, signalFor(own, isNaN)));
  if (result.extreme.isIrregular)
    doubts.push_back(builder.createIsFPClass(result.first, fcNan));
  return {whole, builder.CreateOr(doubts)};
}

SmallVector<BasicBlock *> CrewResults::combine(BasicBlock *after, Value *isShared) {
  BasicBlock *header = blocks[0];
  SmallVector<BasicBlock *> added;
  auto addBlock = [&] {
    return added.emplace_back(BasicBlock::Create(header->getContext(), "", header->getParent()));
  };
  BasicBlock *exit = addBlock(), *join = addBlock();
  header->getTerminator()->replaceSuccessorWith(after, exit);
  after->replacePhiUsesWith(header, join);
  IRBuilder<> builder(join);
  // By the header's phis: what stands for them after the loop.
  MapVector<Value *, PHINode *> merged;
  auto merge = [&](Value *own) {
    merged[own] = builder.CreatePHI(own->getType(), 2, own->getName());
    own->replaceUsesWithIf(merged[own], [&](Use &use) {
      return !is_contained(blocks, cast<Instruction>(use.getUser())->getParent());
    });
  };
  for (const Result &result : results) {
    merge(result.own.phi);
    for (const Update &payload : result.payloads)
      merge(payload.before);
  }
  builder.CreateBr(after);

  builder.SetInsertPoint(exit);
  if (isShared) {
    for (auto [own, phi] : merged)
      phi->addIncoming(own, exit);
    builder.CreateCondBr(isShared, exit = addBlock(), join);
    builder.SetInsertPoint(exit);
  }
  SmallVector<Value *> doubts;
  for (const Result &result : results) {
    if (!result.payloads.empty()) {
      for (auto [index, value] : enumerate(emitWinner(builder, result)))
        merged[index ? result.payloads[index - 1].before : result.own.phi]->addIncoming(value,
                                                                                        exit);
      continue;
    }
    auto [whole, doubt] = emitWhole(builder, result);
    merged[result.own.phi]->addIncoming(whole, exit);
    if (doubt)
      doubts.push_back(doubt);
  }
  if (replay.empty()) {
    builder.CreateBr(join);
    return added;
  }
  builder.CreateCondBr(builder.CreateOr(doubts), replay[0], join);
  replay[0]->replacePhiUsesWith(preheader, exit);

  BasicBlock *replayed = addBlock();
  replay[0]->getTerminator()->replaceSuccessorWith(after, replayed);
  builder.SetInsertPoint(replayed);
  // No member may go on to change what another has yet to read.
  if (readsWrites)
    emitShare(builder, bundle::Operator::Or, builder.getInt32(0));
  builder.CreateBr(join);
  for (auto [own, phi] : merged) {
    auto result = find_if(results, [&](const Result &one) { return one.own.phi == own; });
    phi->addIncoming(result != results.end() && result->isReplayed
                         ? result->replayed
                         : phi->getIncomingValueForBlock(exit),
                     replayed);
  }
  append_range(added, replay);
  return added;
}

} // namespace tornado
