// OpenCL C has no calls that return to where they came from more than once. Functions that call
// each other become one loop, which keeps what each level needs afterwards on a stack. A run that
// goes deeper than that allows fails, and the host does it.
#include "Exchange.h"
#include "LocalUses.h"
#include "Stack.h"

#include <llvm/IR/CFG.h>
#include <llvm/IR/DebugInfoMetadata.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/Module.h>
#include <llvm/Transforms/Utils/Local.h>

using namespace llvm;

namespace tornado {
namespace {

/// The blocks from whose start a path leads to a use, without passing the definition.
SetVector<BasicBlock *> whereLive(Instruction &value) {
  SetVector<BasicBlock *> live;
  auto note = [&](BasicBlock *block) {
    if (block != value.getParent())
      live.insert(block);
  };
  for (Use &use : value.uses()) {
    auto *phi = dyn_cast<PHINode>(use.getUser());
    note(phi ? phi->getIncomingBlock(use) : cast<Instruction>(use.getUser())->getParent());
  }
  for (std::size_t next = 0; next < live.size(); ++next)
    for_each(predecessors(live[next]), note);
  return live;
}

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
    for (Function *body : bodies)
      starts[body] = {&body->getEntryBlock(),
                      bodies.size() > 1 ? addPlace(&body->getEntryBlock()) : nullptr};
    for (Function *body : bodies)
      takeIn(*body, outermost);
    stack.allocate(/*isDeep=*/!keepsVariablesInMemory);

    start->getTerminator()->eraseFromParent();
    builder.SetInsertPoint(start);
    builder.CreateStore(builder.getInt32(0), level);
    enter(bodies[0]);
    outermost.eraseFromParent();
    for (const Call &call : calls)
      descend(call);
    BasicBlock *back = makeAscent(done);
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

  /// A function that calls only itself is entered directly, so that its arguments and its result
  /// need no registers at the same time. With several, the loop would then have more than one way
  /// in.
  void enter(Function *body) {
    auto [block, number] = starts[body];
    if (number)
      builder.CreateStore(number, place);
    builder.CreateBr(number ? choice->getParent() : block);
  }

  void takeIn(Function &body, CallInst &outermost) {
    SmallVector<CallInst *> own;
    SmallVector<AllocaInst *> locals;
    for (Instruction &instruction : instructions(body))
      if (isRecursiveCall(instruction))
        own.push_back(cast<CallInst>(&instruction));
      else if (auto *local = dyn_cast<AllocaInst>(&instruction))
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
      auto *phi = dyn_cast<PHINode>(use.getUser());
      builder.SetInsertPoint(phi ? phi->getIncomingBlock(use)->getTerminator()
                                 : cast<Instruction>(use.getUser()));
      Value *own = builder.CreateInBoundsGEP(array->getAllocatedType(), array,
                                             {builder.getInt32(0), load(level)});
      phi ? phi->setIncomingValueForBlock(phi->getIncomingBlock(use), own) : use.set(own);
    }
    local.eraseFromParent();
  }

  void descend(const Call &call) {
    BasicBlock *block = call.instruction->getParent(), *continuation = block->getSingleSuccessor(),
               *deeper = newBlock("call"), *full = newBlock("full");
    block->getTerminator()->eraseFromParent();
    builder.SetInsertPoint(block);
    builder.SetCurrentDebugLocation(call.instruction->getDebugLoc());
    Value *own = load(level);
    builder.CreateCondBr(builder.CreateICmpSLT(own, builder.getInt32(stack.levels() - 1)), deeper,
                         full);
    builder.SetInsertPoint(full);
    failAt(builder.CreateUnreachable(), bundle::Fault::Exhausted);

    builder.SetInsertPoint(deeper);
    builder.CreateStore(addPlace(continuation), place);
    Instruction *step = builder.CreateStore(builder.CreateNSWAdd(own, builder.getInt32(1)), level);
    enter(call.instruction->getCalledFunction());
    builder.SetInsertPoint(step);
    stack.save(builder, own, call.frame);

    builder.SetInsertPoint(&continuation->front());
    stack.restore(builder, load(level), ArrayRef(call.frame).drop_front());
    call.instruction->eraseFromParent();
  }

  /// Where all returns go.
  BasicBlock *makeAscent(BasicBlock *done) {
    BasicBlock *back = newBlock("return"), *up = newBlock("up");
    builder.SetInsertPoint(back);
    builder.SetCurrentDebugLocation({});
    Value *own = load(level);
    builder.CreateCondBr(builder.CreateIsNull(own), done, up);
    builder.SetInsertPoint(up);
    Value *callers = builder.CreateNSWSub(own, builder.getInt32(1));
    builder.CreateStore(callers, level);
    builder.SetInsertPoint(builder.CreateBr(choice->getParent()));
    if (!calls.empty())
      stack.restore(builder, callers, calls[0].frame[0]);
    return back;
  }

  Function &merged;
  ArrayRef<Function *> bodies;
  IRBuilder<> builder;
  Stack stack;
  AllocaInst *level, *place;
  SwitchInst *choice = nullptr;
  /// Each function's first block, and its place if it has one.
  DenseMap<Function *, std::pair<BasicBlock *, ConstantInt *>> starts;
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
