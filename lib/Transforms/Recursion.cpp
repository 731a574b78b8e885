// OpenCL C has no calls that return to where they came from more than once. Functions that call
// each other become one loop, which keeps what each level needs afterwards in arrays. A run that
// goes deeper than those allow fails, and the host does it.
#include "Passes.h"

#include <llvm/IR/CFG.h>
#include <llvm/IR/DebugInfoMetadata.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/IntrinsicInst.h>
#include <llvm/IR/Module.h>
#include <llvm/Transforms/Utils/Cloning.h>
#include <llvm/Transforms/Utils/Local.h>

using namespace llvm;

namespace tornado {
namespace {

/// Enough for a balanced tree of any size, and for the standard library's sort.
constexpr unsigned mostLevels = 64;

/// Whether a path leads from one of these blocks to a use, without passing the definition.
bool isLiveAtAny(Instruction &value, const SmallPtrSetImpl<BasicBlock *> &blocks) {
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
  return any_of(live, [&](BasicBlock *block) { return blocks.contains(block); });
}

class Merger {
public:
  explicit Merger(ArrayRef<Function *> functions)
      : context(functions[0]->getContext()), builder(context),
        merged(Function::Create(functions[0]->getFunctionType(), GlobalValue::InternalLinkage,
                                functions[0]->getName(), functions[0]->getParent())),
        entry(newBlock("entry")) {
    merged->setAttributes(functions[0]->getAttributes().removeFnAttributes(context));
    builder.SetInsertPoint(entry);
    level = builder.CreateAlloca(builder.getInt32Ty(), nullptr, "level");
    place = builder.CreateAlloca(builder.getInt32Ty(), nullptr, "place");
    returnPlaces = builder.CreateAlloca(ArrayType::get(builder.getInt16Ty(), mostLevels), nullptr,
                                        "return_place");
    for (Function *function : functions) {
      Member &member = members[function];
      for (Argument &argument : function->args())
        member.arguments.push_back(builder.CreateAlloca(argument.getType()));
      if (!function->getReturnType()->isVoidTy())
        member.result = builder.CreateAlloca(function->getReturnType());
    }
  }

  Function *run() {
    BasicBlock *dispatch = newBlock("dispatch"), *done = newBlock("done");
    builder.SetInsertPoint(dispatch);
    choice = builder.CreateSwitch(builder.CreateLoad(builder.getInt32Ty(), place), done);
    for (auto &[function, member] : members)
      member.start = addPlace(newBlock("start"));
    Member &first = members.front().second;
    builder.SetInsertPoint(entry);
    builder.CreateStore(builder.getInt32(-1), level);
    descend(first, SmallVector<Value *>(make_pointer_range(merged->args())), builder.getInt32(0));
    builder.SetInsertPoint(done);
    first.result
        ? builder.CreateRet(builder.CreateLoad(first.result->getAllocatedType(), first.result))
        : builder.CreateRetVoid();
    for (auto &[function, member] : members)
      addBody(*function, member);
    return merged;
  }

private:
  /// Arguments and results are taken up at once, so all levels share their places.
  struct Member {
    SmallVector<AllocaInst *> arguments;
    AllocaInst *result = nullptr;
    ConstantInt *start = nullptr;
  };

  BasicBlock *newBlock(const char *name) { return BasicBlock::Create(context, name, merged); }

  ConstantInt *addPlace(BasicBlock *block) {
    ConstantInt *number = builder.getInt32(choice->getNumCases() + 1);
    choice->addCase(number, block);
    return number;
  }

  Value *atThisLevel(AllocaInst *array) {
    return builder.CreateInBoundsGEP(
        array->getAllocatedType(), array,
        {builder.getInt32(0), builder.CreateLoad(builder.getInt32Ty(), level)});
  }

  void goTo(Value *number) {
    builder.CreateStore(number, place);
    builder.CreateBr(choice->getParent());
  }

  void changeLevel(int by) {
    builder.CreateStore(
        builder.CreateNSWAdd(builder.CreateLoad(builder.getInt32Ty(), level), builder.getInt32(by)),
        level);
  }

  void descend(const Member &callee, ArrayRef<Value *> arguments, Value *returnPlace) {
    for (auto [argument, slot] : zip(arguments, callee.arguments))
      builder.CreateStore(argument, slot);
    changeLevel(1);
    builder.CreateStore(builder.CreateTrunc(returnPlace, builder.getInt16Ty()),
                        atThisLevel(returnPlaces));
    goTo(callee.start);
  }

  /// The copy starts by loading its arguments.
  Function *copyOf(Function &function, const Member &member) {
    ValueToValueMapTy map;
    Function *copy = CloneFunction(&function, map);
    builder.SetInsertPointPastAllocas(copy);
    for (auto [argument, slot] : zip(copy->args(), member.arguments)) {
      Value *value = builder.CreateLoad(argument.getType(), slot, argument.getName());
      if (Type *type = argument.getParamByValType()) {
        AllocaInst *own = builder.CreateAlloca(type, nullptr, argument.getName());
        own->setAlignment(std::max(own->getAlign(), argument.getParamAlign().valueOrOne()));
        builder.CreateMemCpy(own, own->getAlign(), value, argument.getParamAlign(),
                             function.getDataLayout().getTypeAllocSize(type));
        value = own;
      }
      argument.replaceAllUsesWith(value);
    }
    return copy;
  }

  void addBody(Function &function, const Member &member) {
    Function *body = copyOf(function, member);
    SmallVector<CallInst *> calls;
    for (Instruction &instruction : make_early_inc_range(instructions(body)))
      if (auto *call = dyn_cast<CallInst>(&instruction);
          call && members.contains(call->getCalledFunction()))
        calls.push_back(call);
      else if (instruction.isLifetimeStartOrEnd())
        instruction.eraseFromParent();
    SmallPtrSet<BasicBlock *, 4> continuations;
    for (CallInst *call : calls) {
      continuations.insert(call->getParent()->splitBasicBlock(call->getNextNode(), "resume"));
      takeResult(*call);
    }
    for (Instruction *value : to_vector(make_pointer_range(instructions(body))))
      if (!isa<AllocaInst>(value) && isLiveAtAny(*value, continuations))
        DemoteRegToStack(*value);
    for (Instruction *instruction : to_vector(make_pointer_range(instructions(body))))
      if (auto *local = dyn_cast<AllocaInst>(instruction))
        giveEachLevel(*local);
      else if (auto *exit = dyn_cast<ReturnInst>(instruction))
        ascend(*exit, member);
    for_each(calls, [&](CallInst *call) { replaceCall(*call); });

    builder.SetInsertPoint(choice->findCaseValue(member.start)->getCaseSuccessor());
    builder.CreateBr(&body->getEntryBlock());
    merged->splice(merged->end(), body);
    body->eraseFromParent();
  }

  void takeResult(CallInst &call) {
    if (AllocaInst *result = members[call.getCalledFunction()].result) {
      builder.SetInsertPoint(&call.getParent()->getSingleSuccessor()->front());
      call.replaceAllUsesWith(builder.CreateLoad(call.getType(), result));
    }
  }

  void giveEachLevel(AllocaInst &local) {
    builder.SetInsertPoint(level);
    std::uint64_t size = alignTo(*local.getAllocationSize(local.getDataLayout()), local.getAlign());
    AllocaInst *array =
        builder.CreateAlloca(ArrayType::get(ArrayType::get(builder.getInt8Ty(), size), mostLevels),
                             nullptr, local.getName());
    array->setAlignment(local.getAlign());
    while (!local.use_empty()) {
      Use &use = *local.use_begin();
      auto *phi = dyn_cast<PHINode>(use.getUser());
      builder.SetInsertPoint(phi ? phi->getIncomingBlock(use)->getTerminator()
                                 : cast<Instruction>(use.getUser()));
      phi ? phi->setIncomingValueForBlock(phi->getIncomingBlock(use), atThisLevel(array))
          : use.set(atThisLevel(array));
    }
    local.eraseFromParent();
  }

  void ascend(ReturnInst &exit, const Member &member) {
    builder.SetInsertPoint(&exit);
    if (member.result)
      builder.CreateStore(exit.getReturnValue(), member.result);
    Value *number = builder.CreateZExt(
        builder.CreateLoad(builder.getInt16Ty(), atThisLevel(returnPlaces)), builder.getInt32Ty());
    changeLevel(-1);
    goTo(number);
    exit.eraseFromParent();
  }

  void replaceCall(CallInst &call) {
    BasicBlock *block = call.getParent(), *deeper = newBlock("call"), *full = newBlock("full");
    ConstantInt *returnPlace = addPlace(block->getSingleSuccessor());
    builder.SetInsertPoint(block->getTerminator());
    builder.SetCurrentDebugLocation(call.getDebugLoc());
    builder.CreateCondBr(builder.CreateICmpSLT(builder.CreateLoad(builder.getInt32Ty(), level),
                                               builder.getInt32(mostLevels - 1)),
                         deeper, full);
    block->getTerminator()->eraseFromParent();
    builder.SetInsertPoint(deeper);
    descend(members[call.getCalledFunction()], SmallVector<Value *>(call.args()), returnPlace);
    builder.SetInsertPoint(full);
    failAt(builder.CreateUnreachable(), bundle::Fault::Exhausted);
    call.eraseFromParent();
  }

  LLVMContext &context;
  IRBuilder<> builder;
  Function *merged;
  BasicBlock *entry;
  AllocaInst *level = nullptr, *place = nullptr, *returnPlaces = nullptr;
  SwitchInst *choice = nullptr;
  MapVector<Function *, Member> members;
};

} // namespace

Function *mergeIntoLoop(ArrayRef<Function *> functions) {
  for (Function *function : functions)
    if (any_of(instructions(function), [](Instruction &instruction) {
          auto *local = dyn_cast<AllocaInst>(&instruction);
          return local && !local->isStaticAlloca();
        }))
      return nullptr;
  Function *merged = Merger(functions).run();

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
