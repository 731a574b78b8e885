// An explicit kernel's grid becomes a nest of loops, so that its footprint is found as a loop's is.
#include "Passes.h"

#include "tornado/Analysis/Analyses.h"
#include "tornado/runtime.h"

#include <llvm/ADT/SetVector.h>
#include <llvm/ADT/StringSwitch.h>
#include <llvm/Analysis/LoopInfo.h>
#include <llvm/IR/Dominators.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/IntrinsicInst.h>
#include <llvm/IR/Module.h>

using namespace llvm;

namespace tornado {
namespace {

constexpr unsigned dimensions = 3;
/// The printer drops what follows a full stop.
constexpr const char *counterNames[] = {"x.id", "y.id", "z.id"};

std::optional<Builtin> builtinCalledBy(const Instruction &instruction) {
  const auto *call = dyn_cast<CallInst>(&instruction);
  return StringSwitch<std::optional<Builtin>>(call ? call->getCalledOperand()->getName() : "")
      .Case("tornado_global_id", Builtin::GlobalId)
      .Case("tornado_local_id", Builtin::LocalId)
      .Case("tornado_group_id", Builtin::GroupId)
      .Case("tornado_global_size", Builtin::GlobalSize)
      .Case("tornado_local_size", Builtin::LocalSize)
      .Case("tornado_group_count", Builtin::GroupCount)
      .Default(std::nullopt);
}

/// The same for a thread of OpenMP's teams, whose grid has one dimension.
std::optional<Builtin> teamBuiltinCalledBy(const Instruction &instruction) {
  if (isCallOf(&instruction, marker::thread))
    return Builtin::LocalId;
  const auto *call = dyn_cast<CallInst>(&instruction);
  return StringSwitch<std::optional<Builtin>>(call ? call->getCalledOperand()->getName() : "")
      .Case("omp_get_thread_num", Builtin::LocalId)
      .Case("omp_get_team_num", Builtin::GroupId)
      .Case("omp_get_num_threads", Builtin::LocalSize)
      .Case("omp_get_num_teams", Builtin::GroupCount)
      .Default(std::nullopt);
}

bool isOnlyLoaded(Value *pointer) {
  return all_of(pointer->uses(), [](Use &use) {
    User *user = use.getUser();
    return isa<LoadInst>(user) || (isa<MemTransferInst>(user) && use.getOperandNo() == 1) ||
           (isa<GetElementPtrInst>(user) && isOnlyLoaded(user));
  });
}

class GridBuilder {
public:
  explicit GridBuilder(LoopCode &code)
      : code(code), function(code.function), builder(function.getContext()) {}

  void run() {
    BasicBlock &entry = function.getEntryBlock();
    BasicBlock *item = entry.splitBasicBlock(entry.begin(), "item");
    for (Instruction &instruction : make_early_inc_range(*item))
      if (auto *local = dyn_cast<AllocaInst>(&instruction);
          (local && isa<Constant>(local->getArraySize())) ||
          isPseudo(&instruction, Pseudo::GroupMemory))
        instruction.moveBefore(entry.getTerminator());
    copyParameters(*item);
    SmallVector<Instruction *> returns, calls;
    for (Instruction &instruction : instructions(function))
      if (isa<ReturnInst>(instruction))
        returns.push_back(&instruction);
      else if (builtinCalledBy(instruction) ||
               (code.outlined.isThreadOfTeam && teamBuiltinCalledBy(instruction)))
        calls.push_back(&instruction);

    entry.getTerminator()->eraseFromParent();
    BasicBlock *next = newBlock("done");
    ReturnInst::Create(function.getContext(), next);
    builder.SetInsertPoint(&entry);
    for (unsigned dimension = dimensions; dimension-- > 0;)
      next = openLoop(dimension, next);
    builder.CreateBr(item);
    for (Instruction *exit : returns) {
      BranchInst::Create(next, exit->getIterator());
      exit->eraseFromParent();
    }
    for (Instruction *call : calls)
      replaceBuiltin(*call);
    for (unsigned dimension = 0; dimension < dimensions; ++dimension)
      code.kernel.groups.size.push_back(shapeNode(offsetof(tornado_shape, group), dimension));
  }

private:
  BasicBlock *newBlock(const char *name) {
    return BasicBlock::Create(function.getContext(), name, &function);
  }

  Index shapeNode(std::size_t field, unsigned dimension) {
    Expressions &nodes = code.nodes;
    if (code.outlined.isThreadOfTeam) {
      auto fromEnd = [&](unsigned place) {
        return nodes.unary(Op::Load, 64,
                           nodes.leaf(Op::ObjectAddress, 64, code.outlined.objects.size() - place));
      };
      return dimension > 0 ? nodes.constant(1)
             : field == offsetof(tornado_shape, grid)
                 ? nodes.binary(Op::Mul, fromEnd(2), fromEnd(1))
                 : fromEnd(1);
    }
    Index shape = nodes.leaf(Op::ObjectAddress, 64, code.outlined.objects.size() - 1);
    auto offset = std::int64_t(field + dimension * sizeof(std::size_t));
    return nodes.unary(Op::Load, 64, nodes.binary(Op::Add, shape, nodes.constant(offset)));
  }

  Value *shapeValue(std::size_t field, unsigned dimension) {
    return code.uniformValue(shapeNode(field, dimension), builder.getInt64Ty());
  }

  void copyParameters(BasicBlock &item) {
    for (auto [object, argument] : zip(code.outlined.objects, function.args())) {
      if (!object.isPerItem || isOnlyLoaded(&argument))
        continue;
      Align alignment(MinAlign(object.size, 8));
      builder.SetInsertPoint(function.getEntryBlock().getTerminator());
      AllocaInst *own = builder.CreateAlloca(ArrayType::get(builder.getInt8Ty(), object.size),
                                             nullptr, object.name);
      own->setAlignment(Align(16));
      argument.replaceAllUsesWith(own);
      builder.SetInsertPoint(&item.front());
      builder.CreateMemCpy(own, alignment, &argument, alignment, object.size);
    }
  }

  /// Leaves the builder in the loop's body, and returns the block that ends an iteration.
  BasicBlock *openLoop(unsigned dimension, BasicBlock *exit) {
    BasicBlock *before = builder.GetInsertBlock(), *header = newBlock("grid"),
               *body = newBlock("row"), *latch = newBlock("next");
    builder.CreateBr(header);
    builder.SetInsertPoint(header);
    PHINode *counter = counters[dimension] =
        builder.CreatePHI(builder.getInt64Ty(), 2, counterNames[dimension]);
    builder.CreateCondBr(
        builder.CreateICmpSLT(counter, shapeValue(offsetof(tornado_shape, grid), dimension)), body,
        exit);
    builder.SetInsertPoint(latch);
    counter->addIncoming(builder.getInt64(0), before);
    counter->addIncoming(builder.CreateNSWAdd(counter, builder.getInt64(1)), latch);
    builder.CreateBr(header);
    builder.SetInsertPoint(body);
    builder.CreateCall(
        function.getParent()->getOrInsertFunction(marker::iteration, builder.getVoidTy()));
    return latch;
  }

  Value *valueOf(Builtin builtin, unsigned dimension) {
    if (builtin == Builtin::GlobalId)
      return counters[dimension];
    Value *grid = shapeValue(offsetof(tornado_shape, grid), dimension),
          *group = shapeValue(offsetof(tornado_shape, group), dimension);
    Value *meaning = builtin == Builtin::LocalId   ? builder.CreateURem(counters[dimension], group)
                     : builtin == Builtin::GroupId ? builder.CreateUDiv(counters[dimension], group)
                     : builtin == Builtin::GroupCount ? builder.CreateUDiv(grid, group)
                     : builtin == Builtin::LocalSize  ? group
                                                      : grid;
    return createPseudo(builder, Pseudo::Builtin, builder.getInt64Ty(),
                        {builder.getInt32(int(builtin)), builder.getInt32(dimension), meaning});
  }

  /// Past the last dimension, ids are 0 and sizes are 1.
  void replaceBuiltin(Instruction &call) {
    builder.SetInsertPoint(&call);
    if (std::optional<Builtin> ofTeam = teamBuiltinCalledBy(call)) {
      call.replaceAllUsesWith(builder.CreateTrunc(valueOf(*ofTeam, 0), call.getType()));
      call.eraseFromParent();
      return;
    }
    Builtin builtin = *builtinCalledBy(call);
    Value *asked = call.getOperand(0), *value = builder.getInt64(builtin >= Builtin::GlobalSize);
    for (unsigned dimension = 0; dimension < dimensions; ++dimension)
      value = builder.CreateSelect(builder.CreateICmpEQ(asked, builder.getInt32(dimension)),
                                   valueOf(builtin, dimension), value);
    call.replaceAllUsesWith(value);
    call.eraseFromParent();
  }

  LoopCode &code;
  Function &function;
  IRBuilder<> builder;
  std::array<PHINode *, dimensions> counters{};
};

} // namespace

void wrapInGrid(LoopCode &code) { GridBuilder(code).run(); }

void takeGridAsNest(LoopCode &code) {
  DominatorTree dominators(code.function);
  LoopInfo loops(dominators);
  for (Loop *loop : rootLoop(loops).getLoopsInPreorder())
    if (loop->getLoopDepth() <= dimensions)
      code.nest.push_back(loop->getHeader());
  bool isGrid = code.nest.size() == dimensions &&
                all_of(code.nest, [&](BasicBlock *header) { return code.loops[header].counter; });
  if (!isGrid)
    throw Refusal{Reason::TripCount, {}, "its work-items never finish"};
  code.kernel.trustedDepth = dimensions;
}

} // namespace tornado
