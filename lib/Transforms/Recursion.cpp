// OpenCL C has no calls that return to where they came from more than once. Functions that call
// each other become one loop, which keeps what each level needs afterwards on a stack. A run that
// goes deeper than that allows fails, and the host does it.
#include "Exchange.h"
#include "LocalUses.h"
#include "Resumptions.h"
#include "Stack.h"

#include "tornado/Analysis/Uses.h"

#include <llvm/IR/CFG.h>
#include <llvm/IR/DebugInfoMetadata.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/Module.h>
#include <llvm/Transforms/Utils/Local.h>

using namespace llvm;

namespace tornado {
namespace {

/// Whether a callee may reach the variable, or its contents may be used after a call.
bool outlastsCalls(AllocaInst &local, ArrayRef<BasicBlock *> continuations) {
  SmallPtrSet<const User *, 8> users;
  for (Use *use : finalUsesOf(local)) {
    if (!onlyAccesses(*use))
      return true;
    users.insert(use->getUser());
  }
  SetVector<BasicBlock *> reached(continuations.begin(), continuations.end());
  for (std::size_t next = 0; next < reached.size(); ++next) {
    BasicBlock *block = reached[next];
    auto first = find_if(*block, [&](Instruction &user) { return users.contains(&user); });
    if (first == block->end())
      reached.insert(succ_begin(block), succ_end(block));
    else if (!first->isLifetimeStartOrEnd())
      return true;
  }
  return false;
}

class Merger {
public:
  explicit Merger(const Exchanging &functions)
      : merged(*functions.entry), bodies(functions.bodies), builder(merged.getContext()),
        stack(merged), level(newVariable("level")), place(newVariable("place")) {}

  void run() {
    auto &outermost = cast<CallInst>(*find_if(instructions(merged), [&](Instruction &instruction) {
      return isRecursiveCall(instruction);
    }));
    BasicBlock *start = outermost.getParent(),
               *done = start->splitBasicBlock(outermost.getNextNode(), "done");
    builder.SetInsertPoint(newBlock("dispatch"));
    choice = builder.CreateSwitch(load(place), done);
    // A function that calls only itself is entered directly, so that its arguments and its result
    // need no registers at the same time. With several, the loop would then have more than one way
    // in.
    BasicBlock *entrance = bodies.size() > 1 ? choice->getParent() : &bodies[0]->getEntryBlock();
    if (bodies.size() > 1)
      for (Function *body : bodies)
        placesOfBodies[body] = addPlace(&body->getEntryBlock());
    for (Function *body : bodies)
      takeIn(*body, outermost);
    stack.allocate(/*isDeep=*/!keepsVariablesInMemory);

    start->getTerminator()->eraseFromParent();
    builder.SetInsertPoint(start);
    builder.CreateStore(builder.getInt32(0), level);
    if (ConstantInt *first = placesOfBodies.lookup(bodies[0]))
      builder.CreateStore(first, place);
    builder.CreateBr(entrance);
    outermost.eraseFromParent();
    if (!calls.empty())
      builder.SetCurrentDebugLocation(calls[0].instruction->getDebugLoc());
    BasicBlock *descent = makeDescent(entrance);
    const Stack::Frame common = keptByMost();
    for (const Call &call : calls)
      descend(call, descent, common);
    BasicBlock *back = makeAscent(done, common);
    // No other place is ever stored, and the last one then needs no test.
    if (choice->getNumCases() > 0) {
      choice->setDefaultDest(std::prev(choice->case_end())->getCaseSuccessor());
      choice->removeCase(std::prev(choice->case_end()));
    }
    for (ReturnInst *exit : exits) {
      BranchInst::Create(back, exit->getParent());
      exit->eraseFromParent();
    }
    for (Function *body : bodies)
      body->eraseFromParent();
  }

private:
  struct Call {
    CallInst *instruction;
    /// It begins with the place to return to.
    Stack::Frame frame;
  };

  bool isRecursiveCall(Instruction &instruction) const {
    auto *call = dyn_cast<CallInst>(&instruction);
    return call && is_contained(bodies, call->getCalledFunction());
  }

  BasicBlock *newBlock(const char *name) {
    return BasicBlock::Create(merged.getContext(), name, &merged);
  }

  AllocaInst *newVariable(const char *name) {
    return new AllocaInst(builder.getInt32Ty(), 0, name, merged.getEntryBlock().begin());
  }

  Value *load(AllocaInst *variable) {
    return builder.CreateLoad(variable->getAllocatedType(), variable);
  }

  ConstantInt *addPlace(BasicBlock *block) {
    ConstantInt *number = builder.getInt32(choice->getNumCases() + 1);
    choice->addCase(number, block);
    return number;
  }

  void takeIn(Function &body, CallInst &outermost) {
    SmallVector<CallInst *> own;
    for (Instruction &instruction : instructions(body))
      if (isRecursiveCall(instruction))
        own.push_back(cast<CallInst>(&instruction));
    for (CallInst *call : own)
      call->getParent()->splitBasicBlock(call);
    computeAddressesLate(body, own);
    mergeLikeCalls(own);
    SmallVector<AllocaInst *> locals;
    for (Instruction &instruction : instructions(body))
      if (auto *local = dyn_cast<AllocaInst>(&instruction))
        locals.push_back(local);
      else if (auto *exit = dyn_cast<ReturnInst>(&instruction))
        exits.push_back(exit);
    SmallVector<BasicBlock *> continuations;
    for (CallInst *call : own)
      continuations.push_back(call->getParent()->splitBasicBlock(call->getNextNode(), "resume"));
    erase_if(locals, [&](AllocaInst *local) { return !outlastsCalls(*local, continuations); });
    for (Instruction &instruction : make_early_inc_range(instructions(body)))
      if (instruction.isLifetimeStartOrEnd())
        instruction.eraseFromParent();

    for (auto [argument, given] : zip(body.args(), outermost.args()))
      argument.replaceAllUsesWith(given);
    hoistFixedAddresses(body, outermost);
    layOutFrames(body, own, continuations);
    for (AllocaInst *local : locals)
      giveEachLevel(*local);
    for (Instruction &instruction : make_early_inc_range(instructions(body)))
      if (isa<AllocaInst>(instruction))
        instruction.moveBefore(level);
    merged.splice(merged.end(), &body);
  }

  /// On the stack, such an address would keep its variable in memory.
  void hoistFixedAddresses(Function &body, Instruction &before) {
    for (Instruction &instruction : make_early_inc_range(instructions(body)))
      if (isa<GetElementPtrInst>(instruction) &&
          all_of(instruction.operands(), [&](Value *operand) {
            auto *defined = dyn_cast<Instruction>(operand);
            return !defined || defined->getFunction() == &merged;
          }))
        instruction.moveBefore(&before);
  }

  /// Each call saves only what is used after it.
  void layOutFrames(Function &body, ArrayRef<CallInst *> own,
                    ArrayRef<BasicBlock *> continuations) {
    SmallVector<std::pair<Instruction *, SetVector<BasicBlock *>>> waiting;
    for (Instruction &value : instructions(body))
      if (SetVector<BasicBlock *> live = whereLive(value);
          !isa<AllocaInst>(value) &&
          any_of(continuations, [&](BasicBlock *block) { return live.contains(block); }))
        waiting.emplace_back(&value, std::move(live));
    SmallVector<SmallVector<AllocaInst *>> variables(own.size(), {place});
    for (auto &[value, live] : waiting) {
      AllocaInst *variable = DemoteRegToStack(*value);
      for (auto [continuation, kept] : zip(continuations, variables))
        if (live.contains(continuation))
          kept.push_back(variable);
    }
    for (auto [call, kept] : zip(own, variables))
      calls.push_back({call, stack.layOut(kept)});
  }

  void giveEachLevel(AllocaInst &local) {
    keepsVariablesInMemory = true;
    builder.SetInsertPoint(level);
    std::uint64_t size = alignTo(*local.getAllocationSize(local.getDataLayout()), local.getAlign());
    AllocaInst *array = builder.CreateAlloca(
        ArrayType::get(ArrayType::get(builder.getInt8Ty(), size), Stack::nearLevels), nullptr,
        local.getName());
    array->setAlignment(local.getAlign());
    array->copyMetadata(local);
    while (!local.use_empty()) {
      Use &use = *local.use_begin();
      builder.SetInsertPoint(pointOf(use));
      Value *own = builder.CreateInBoundsGEP(array->getAllocatedType(), array,
                                             {builder.getInt32(0), load(level)});
      replaceUse(use, own);
    }
    local.eraseFromParent();
  }

  /// These are loaded together with the place, which is one of them. Elsewhere they are not used.
  Stack::Frame keptByMost() const {
    Stack::Frame common;
    for (const Call &call : calls)
      for (Stack::Kept kept : call.frame)
        if (auto keepsIt = [&](const Call &other) { return is_contained(other.frame, kept); };
            !is_contained(common, kept) && 2 * std::size_t(count_if(calls, keepsIt)) > calls.size())
          common.push_back(kept);
    return common;
  }

  /// `common` has been restored when the call resumes.
  void descend(const Call &call, BasicBlock *descent, const Stack::Frame &common) {
    BasicBlock *block = call.instruction->getParent(), *continuation = block->getSingleSuccessor();
    builder.SetInsertPoint(call.instruction);
    builder.CreateStore(addPlace(continuation), place);
    stack.save(builder, load(level), call.frame);
    if (ConstantInt *callee = placesOfBodies.lookup(call.instruction->getCalledFunction()))
      builder.CreateStore(callee, place);
    block->getTerminator()->setSuccessor(0, descent);

    Stack::Frame rest = call.frame;
    erase_if(rest, [&](Stack::Kept kept) { return is_contained(common, kept); });
    builder.SetInsertPoint(&continuation->front());
    stack.restore(builder, load(level), rest);
    call.instruction->eraseFromParent();
  }

  /// Where all calls go.
  BasicBlock *makeDescent(BasicBlock *entrance) {
    BasicBlock *down = newBlock("call"), *full = newBlock("full"),
               *far = keepsVariablesInMemory ? full : newBlock("far");
    builder.SetInsertPoint(down);
    Value *own = builder.CreateNSWAdd(load(level), builder.getInt32(1));
    builder.CreateStore(own, level);
    builder.CreateCondBr(isBelow(own, Stack::nearLevels), entrance, far);
    if (far != full) {
      BasicBlock *spilling = newBlock("spill");
      builder.SetInsertPoint(far);
      builder.CreateCondBr(isBelow(own, Stack::nearLevels + Stack::deepLevels), spilling, full);
      builder.SetInsertPoint(spilling);
      stack.spill(builder, own);
      builder.CreateBr(entrance);
    }
    builder.SetInsertPoint(full);
    failAt(builder.CreateUnreachable(), bundle::Fault::Exhausted);
    return down;
  }

  /// Where all returns go. A usual one passes a single test.
  BasicBlock *makeAscent(BasicBlock *done, const Stack::Frame &common) {
    BasicBlock *back = newBlock("return"), *up = newBlock("up"),
               *rare = keepsVariablesInMemory ? done : newBlock("rare");
    builder.SetInsertPoint(back);
    builder.SetCurrentDebugLocation({});
    Value *own = load(level), *callers = builder.CreateNSWSub(own, builder.getInt32(1));
    builder.CreateCondBr(isBelow(callers, Stack::nearLevels - 1), up, rare);
    if (rare != done) {
      BasicBlock *refilling = newBlock("refill");
      builder.SetInsertPoint(rare);
      builder.CreateCondBr(builder.CreateIsNull(own), done, refilling);
      builder.SetInsertPoint(refilling);
      stack.refill(builder, own);
      builder.CreateBr(up);
    }
    builder.SetInsertPoint(up);
    builder.CreateStore(callers, level);
    stack.restore(builder, callers, common);
    builder.CreateBr(choice->getParent());
    return back;
  }

  Value *isBelow(Value *number, unsigned limit) {
    return builder.CreateICmpULT(number, builder.getInt32(limit));
  }

  Function &merged;
  ArrayRef<Function *> bodies;
  IRBuilder<> builder;
  Stack stack;
  AllocaInst *level, *place;
  SwitchInst *choice = nullptr;
  DenseMap<Function *, ConstantInt *> placesOfBodies;
  std::vector<Call> calls;
  SmallVector<ReturnInst *> exits;
  /// Their addresses must lead into one array, so all levels are near ones.
  bool keepsVariablesInMemory = false;
};

} // namespace

Function *mergeIntoLoop(ArrayRef<Function *> functions, Simplifier &simplifier) {
  for (Function *function : functions)
    if (any_of(instructions(function), [](Instruction &instruction) {
          auto *local = dyn_cast<AllocaInst>(&instruction);
          return local && !local->isStaticAlloca();
        }))
      return nullptr;
  Exchanging exchanging = passThroughExchange(functions, simplifier);
  Merger(exchanging).run();
  Function *merged = exchanging.entry;

  // A function's lines all belong to one description, so they become lines of the first's.
  DISubprogram *first = functions[0]->getSubprogram();
  DISubprogram *own = first ? MDNode::replaceWithDistinct(first->clone()) : nullptr;
  merged->setSubprogram(own);
  for (Instruction &instruction : instructions(merged)) {
    instruction.setMetadata(LLVMContext::MD_loop, nullptr);
    const DILocation *line = instruction.getDebugLoc().get();
    DILocation *start = own ? DILocation::get(own->getContext(), own->getLine(), 0, own) : nullptr;
    instruction.setDebugLoc(line && own
                                ? DILocation::get(own->getContext(), line->getLine(),
                                                  line->getColumn(), line->getScope(), start)
                                : start);
  }
  return merged;
}

} // namespace tornado
