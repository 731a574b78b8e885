#include "EntryValues.h"
#include "tornado/Analysis/Address.h"

#include "tornado/Analysis/Pseudo.h"

#include <llvm/ADT/PostOrderIterator.h>
#include <llvm/Analysis/CFG.h>
#include <llvm/Analysis/LoopInfo.h>
#include <llvm/Analysis/PostDominators.h>
#include <llvm/Analysis/ValueTracking.h>

using namespace llvm;
using tornado::bundle::Effect;
using tornado::bundle::none;
using EffectKind = tornado::bundle::Effect::Kind;

namespace tornado {
namespace {

bool isDeallocation(const Instruction &instruction) {
  const auto *call = dyn_cast<CallBase>(&instruction);
  const Function *callee = call ? call->getCalledFunction() : nullptr;
  return callee && callee->isDeclaration() &&
         (callee->getName() == "free" || callee->getName().starts_with("_ZdlPv") ||
          callee->getName().starts_with("_ZdaPv"));
}

bool letsMessagesArrive(const Instruction &instruction) {
  const auto *call = dyn_cast<CallBase>(&instruction);
  std::optional<KnownCall> known = call ? describeCall(*call) : std::nullopt;
  return known && any_of(known->effects, [](const CallEffect &effect) {
           return effect.kind == EffectKind::Arrive;
         });
}

bool areOtherFields(const MemoryAccess &first, const MemoryAccess &second) {
  Address a = first.address(), b = second.address();
  return a.root == b.root && a.terms.empty() && b.terms.empty() &&
         a.isApartFrom(first.size(), b, second.size());
}

/// Keeps the nodes that the effects use, and numbers them anew.
void storeNodes(bundle::Guard &guard, const EntryValues &values, const GlobalNames &globals) {
  std::map<Index, Index> numbers;
  std::function<void(Index &)> keep = [&](Index &index) {
    if (index == none)
      return;
    if (!numbers.contains(index)) {
      bundle::Node node = values.nodes[index];
      for (Index &operand : MutableArrayRef<Index>(node.operands).take_front(operandCount(node.op)))
        keep(operand);
      if (node.op == Op::GlobalAddress)
        node.immediate = globals.indexOf(*values.globals[node.immediate]);
      numbers[index] = guard.nodes.size();
      guard.nodes.push_back(node);
    }
    index = numbers[index];
  };
  for (Effect &effect : guard.effects) {
    for (Index *index : {&effect.condition, &effect.address, &effect.bytes})
      keep(*index);
    for (Effect::Repeat &repeat : effect.repeats)
      keep(repeat.stride), keep(repeat.count);
  }
  for (std::vector<Index> *loads : {&guard.loadsCalleesMayChange, &guard.loadsItMayChange}) {
    std::set<Index> used;
    for (Index load : *loads)
      if (numbers.contains(load))
        used.insert(numbers[load]);
    loads->assign(used.begin(), used.end());
  }
}

class EffectFinder {
public:
  EffectFinder(Function &function, const std::vector<OutlinedObject> &objects,
               const GlobalNames &globals, LoopAnalyses analyses)
      : function(function), objects(objects), globals(globals), analyses(analyses),
        values(function.getDataLayout(), globals, analyses), postDominators(function) {
    for (BasicBlock *block : ReversePostOrderTraversal(&function))
      for (Instruction &instruction : *block)
        code.emplace_back(&instruction, block);
  }

  HostEffects run() {
    // All that follows takes a value outside any loop to be computed once.
    ReversePostOrderTraversal<Function *> order(&function);
    if (containsIrreducibleCFG<BasicBlock *>(order, analyses.loops))
      return HostEffects::unknown();
    findEntryValues();
    for (auto [instruction, block] : code) {
      here = block;
      visit(*instruction);
    }
    bundle::Guard &guard = result.guard;
    for (const OutlinedObject &object : objects)
      guard.objectSizes.push_back(object.size);
    if (!callsOut)
      guard.loadsCalleesMayChange.clear();
    if (effects.contains(Effect{}))
      return HostEffects::unknown();
    guard.effects.assign(effects.begin(), effects.end());
    storeNodes(guard, values, globals);
    return std::move(result);
  }

private:
  /// Whether no kernel can have a copy of what the pointer leads to.
  bool isPrivate(const Value *pointer) const {
    SmallVector<const Value *> roots;
    getUnderlyingObjects(pointer, roots, nullptr, /*MaxLookup=*/0);
    return all_of(roots, [&](const Value *root) {
      if (const auto *global = dyn_cast<GlobalVariable>(root))
        return global->isConstant() || global->hasAttribute(attribute::unshared) ||
               global->getName().starts_with(sinkPrefix) ||
               is_contained({"stdin", "stdout", "stderr"}, global->getName());
      if (const auto *argument = dyn_cast<Argument>(root))
        return objects[argument->getArgNo()].isCopy;
      const auto *call = dyn_cast<CallBase>(root);
      std::optional<KnownCall> known = call && !hasCallee ? describeCall(*call) : std::nullopt;
      return isa<AllocaInst, ConstantPointerNull, UndefValue>(root) ||
             (known && known->returnsFresh);
    });
  }

  bool mayWrite(Instruction &instruction) const {
    if (auto *store = dyn_cast<StoreInst>(&instruction))
      return !isPrivate(store->getPointerOperand());
    auto *call = dyn_cast<CallBase>(&instruction);
    std::optional<KnownCall> known = call ? describeCall(*call) : std::nullopt;
    return call && (!known || any_of(known->effects, [&](const CallEffect &effect) {
             return (effect.kind == EffectKind::Write || effect.kind == EffectKind::Overwrite) &&
                    !(effect.pointer && isPrivate(effect.pointer));
           }));
  }

  /// The loads that may find what a message has brought since the statement began. Addresses are
  /// not sent, and what has been read before cannot be awaited.
  SmallPtrSet<const Instruction *, 4> findLoadsOfMessages() const {
    SmallPtrSet<const Instruction *, 4> found;
    SmallVector<const Instruction *> arrivals;
    for (auto [instruction, block] : code)
      if (letsMessagesArrive(*instruction))
        arrivals.push_back(instruction);
    SmallVector<const LoadInst *> earlier;
    for (auto [instruction, block] : code) {
      const auto *load = arrivals.empty() ? nullptr : dyn_cast<LoadInst>(instruction);
      if (!load || load->getType()->isPointerTy() || isPrivate(load->getPointerOperand()))
        continue;
      if (none_of(arrivals, [&](const Instruction *arrival) {
            return isPotentiallyReachable(arrival, load, nullptr, &analyses.dominators,
                                          &analyses.loops);
          }))
        earlier.push_back(load);
      else if (none_of(earlier, [&](const LoadInst *other) {
                 return other->getPointerOperand() == load->getPointerOperand() &&
                        other->getType() == load->getType() &&
                        analyses.dominators.dominates(other, load);
               }))
        found.insert(load);
    }
    return found;
  }

  /// Also moves those values out of their loops, so that ScalarEvolution takes them for invariant.
  void findEntryValues() {
    hasCallee = any_of(code, [](auto entry) {
      auto *call = dyn_cast<CallBase>(entry.first);
      return call && (call->hasFnAttr(attribute::guarded) || call->hasFnAttr(attribute::guardedIf));
    });
    SmallPtrSet<const Loop *, 4> writingLoops;
    SmallPtrSet<const Value *, 8> storedTo;
    for (auto [instruction, block] : code)
      if (const Loop *loop = analyses.loops.getLoopFor(block); loop && mayWrite(*instruction)) {
        writingLoops.insert(loop->getOutermostLoop());
        storedTo.insert(getLoadStorePointerOperand(instruction));
      }

    SmallPtrSet<const Instruction *, 4> loadsOfMessages = findLoadsOfMessages();
    bool followsAnyWrite = false;
    SmallVector<MemoryAccess> earlierStores;
    for (auto [instruction, block] : code) {
      const Loop *loop = analyses.loops.getLoopFor(block);
      auto *load = dyn_cast<LoadInst>(instruction);
      if (isa<StoreInst>(instruction) && mayWrite(*instruction))
        earlierStores.push_back(*MemoryAccess::of(instruction));
      else
        followsAnyWrite |= mayWrite(*instruction) && !isDeallocation(*instruction);
      followsAnyWrite |= loop && writingLoops.contains(loop->getOutermostLoop());
      bool followsWrite =
          followsAnyWrite || (load && any_of(earlierStores, [&](const MemoryAccess &store) {
                                return !areOtherFields(store, *MemoryAccess::of(load));
                              }));
      if (load && ((followsWrite && storedTo.contains(load->getPointerOperand())) ||
                   loadsOfMessages.contains(load)))
        continue;
      if (isa<StoreInst>(instruction))
        storedTo.insert(instruction->getOperand(1));
      Index node = values.define(*instruction);
      if (node == none)
        continue;
      if (load && !isPrivate(load->getPointerOperand())) {
        result.guard.loadsCalleesMayChange.push_back(node);
        if (followsWrite)
          result.guard.loadsItMayChange.push_back(node);
      }
      if (block != &function.getEntryBlock())
        instruction->moveBefore(function.getEntryBlock().getTerminator());
    }
  }

  struct Path {
    /// Holds whenever the block runs.
    Index condition = none;
    /// Whether the block runs whenever it holds, given that the loops around it have iterations.
    bool isCertain = true;
  };

  Path pathTo(BasicBlock *block) {
    if (auto found = paths.find(block); found != paths.end())
      return found->second;
    DomTreeNode *above = analyses.dominators.getNode(block)->getIDom();
    if (!above)
      return {};
    BasicBlock *from = above->getBlock();
    Path path = pathTo(from);
    auto *branch = dyn_cast<BranchInst>(from->getTerminator());
    Index test = branch && branch->isConditional() ? values.nodeOf(branch->getCondition()) : none;
    bool isExplained = postDominators.dominates(block, from);
    for (unsigned side = 0; test != none && side < 2; ++side)
      if (analyses.dominators.dominates(BasicBlockEdge(from, branch->getSuccessor(side)), block)) {
        path.condition = values.both(
            path.condition,
            side ? values.nodes.binary(Op::Xor, test, values.nodes.constant(-1, 1)) : test);
        isExplained = true;
      }
    // Counts account for the test at the top of a loop.
    const Loop *loop = analyses.loops.getLoopFor(block);
    isExplained |= loop && from == loop->getHeader() && loop->isLoopExiting(from) &&
                   block->getSinglePredecessor();
    path.isCertain &= isExplained;
    return paths[block] = path;
  }

  bool isCertain(const Strided &addresses) {
    std::set<const Loop *> around;
    for (const Loop *loop = analyses.loops.getLoopFor(here); loop; loop = loop->getParentLoop())
      around.insert(loop);
    return !mayHaveThrown && !hasCallee && pathTo(here).isCertain && addresses.exactFor == around &&
           all_of(around, [](const Loop *loop) {
             return all_of(loop->blocks(), [](BasicBlock *block) {
               return none_of(*block, [](Instruction &part) { return part.mayThrow(); });
             });
           });
  }

  void add(EffectKind kind, Index address = none, Index bytes = none,
           std::vector<Effect::Repeat> repeats = {}, Index condition = none) {
    effects.insert(
        {kind, values.both(pathTo(here).condition, condition), address, bytes, std::move(repeats)});
  }

  /// The variable that all of a pointer's values lie in, if there is one.
  void addUnforeseen(EffectKind kind, Value *pointer, Index condition) {
    Value *root = getUnderlyingObject(pointer, /*MaxLookup=*/0);
    std::uint64_t size = sizeOfVariable(root);
    kind = kind <= EffectKind::ReadText    ? EffectKind::Read
           : kind <= EffectKind::Overwrite ? EffectKind::Write
                                           : EffectKind::Release;
    if (size && values.nodeOf(root) != none)
      add(kind, values.nodeOf(root), values.nodes.constant(std::int64_t(size)), {}, condition);
    else
      add(kind, none, none, {}, condition);
  }

  /// A reference may be to the first of many elements, so only arrays and globals count.
  std::uint64_t sizeOfVariable(const Value *root) const {
    if (const auto *argument = dyn_cast<Argument>(root))
      return objects[argument->getArgNo()].isArray ? objects[argument->getArgNo()].size : 0;
    const auto *global = dyn_cast<GlobalVariable>(root);
    return global && !global->isDeclaration() && !global->isInterposable()
               ? function.getDataLayout().getTypeAllocSize(global->getValueType()).getFixedValue()
               : 0;
  }

  void addAccess(const CallEffect &access) {
    EffectKind kind = access.kind;
    if (!access.pointer)
      return add(kind);
    if (isPrivate(access.pointer))
      return;
    std::optional<Strided> addresses = values.stridesOf(access.pointer, here);
    bool isFreed = kind >= EffectKind::Release;
    if (!addresses || (!access.scale && !isFreed && kind != EffectKind::ReadText) ||
        (!access.scale && !addresses->repeats.empty()) ||
        (!addresses->exactFor && sizeOfVariable(getUnderlyingObject(access.pointer, 0))))
      return addUnforeseen(kind, access.pointer, none);

    Index bytes = access.scale ? values.nodes.constant(std::int64_t(access.scale)) : none,
          wraps = addresses->wraps;
    bool isSure = isCertain(*addresses);
    for (Value *factor : access.factors) {
      std::optional<Strided> sizes = values.stridesOf(factor, here);
      if (!sizes || sizes->wraps != none)
        return addUnforeseen(kind, access.pointer, none);
      isSure &= sizes->repeats.empty();
      bytes = values.nodes.binary(Op::Mul, bytes, values.highest(*sizes));
    }
    if (!isSure && kind == EffectKind::Overwrite)
      kind = EffectKind::Write;
    if (!isSure && isFreed) {
      // The pointer may be no block's, so the allocator cannot be asked how far it reaches.
      kind = EffectKind::Release;
      bytes = bytes == none ? values.nodes.constant(INT64_MAX) : bytes;
    }
    Index condition = isFreed ? values.nodes.compare(bundle::Predicate::Ne, addresses->start,
                                                     values.nodes.constant(0))
                              : none;
    if (wraps != none) {
      addUnforeseen(kind, access.pointer, wraps);
      condition =
          values.both(condition, values.nodes.binary(Op::Xor, wraps, values.nodes.constant(-1, 1)));
    }
    add(kind, addresses->start, bytes, addresses->repeats, condition);
  }

  bool leadsToReturn(BasicBlock *block) const {
    return any_of(depth_first(block),
                  [](BasicBlock *later) { return isa<ReturnInst>(later->getTerminator()); });
  }

  void visitCall(CallBase &call) {
    // Unless it is thrown on, the exception is destroyed here, by code that may be anywhere.
    if (isCallOf(&call, "__cxa_end_catch") && leadsToReturn(here))
      return add(EffectKind::Unknown);
    if (std::optional<KnownCall> known = describeCall(call))
      return void(for_each(known->effects, [&](const CallEffect &effect) { addAccess(effect); }));
    callsOut = true;
    const auto *callee = dyn_cast<Function>(call.getCalledOperand()->stripPointerCastsAndAliases());
    if (!callee || callee->hasFnAttribute(attribute::opaque) ||
        (call.hasFnAttr(attribute::throughPointer) &&
         callee->getFnAttribute(attribute::guarded).getValueAsString() == attribute::ownCopy))
      return add(EffectKind::Unknown);
    // The caller copies what it passes by value.
    for (Use &argument : call.args())
      if (Type *type = call.getParamByValType(argument.getOperandNo()))
        addAccess(
            {EffectKind::Read, argument, {}, function.getDataLayout().getTypeAllocSize(type)});
    if (call.hasStructRetAttr())
      addAccess({EffectKind::Write,
                 call.getArgOperand(0),
                 {},
                 function.getDataLayout().getTypeAllocSize(call.getParamStructRetType(0))});

    bool mayBeGuarded = callee->hasFnAttribute(attribute::guardedIf);
    result.guard.handsOver |= mayBeGuarded || callee->hasFnAttribute(attribute::guarded);
    if (callee->hasFnAttribute(attribute::guarded))
      return;
    if (mayBeGuarded)
      result.symbols.insert(callee->getFnAttribute(attribute::guardedIf).getValueAsString().str());
    else if (!callee->isDeclaration())
      return add(EffectKind::Unknown);
    EffectKind kind = mayBeGuarded ? EffectKind::External : EffectKind::Foreign;
    add(kind);
    for (Value *argument : call.args())
      if (argument->getType()->isPointerTy() && !isPrivate(argument) &&
          values.nodeOf(argument) != none)
        add(kind, values.nodeOf(argument));
  }

  void visit(Instruction &instruction) {
    if (auto *call = dyn_cast<CallBase>(&instruction))
      visitCall(*call);
    else if (instruction.isAtomic() ||
             (instruction.isVolatile() && !isPrivate(getLoadStorePointerOperand(&instruction))) ||
             isa<VAArgInst>(instruction))
      add(EffectKind::Unknown);
    else if (Value *pointer = getLoadStorePointerOperand(&instruction))
      addAccess({isa<LoadInst>(instruction) ? EffectKind::Read : EffectKind::Overwrite,
                 pointer,
                 {},
                 function.getDataLayout().getTypeStoreSize(getLoadStoreType(&instruction))});
    mayHaveThrown |= instruction.mayThrow();
  }

  Function &function;
  const std::vector<OutlinedObject> &objects;
  const GlobalNames &globals;
  LoopAnalyses analyses;
  EntryValues values;
  PostDominatorTree postDominators;
  /// In order, with the blocks that they stood in at first.
  std::vector<std::pair<Instruction *, BasicBlock *>> code;
  DenseMap<BasicBlock *, Path> paths;
  BasicBlock *here = nullptr;
  /// Whether a callee may run marked loops; whether one is not understood at all.
  bool hasCallee = false, callsOut = false, mayHaveThrown = false;
  std::set<Effect> effects;
  HostEffects result;
};

} // namespace

HostEffects findHostEffects(Function &function, const std::vector<OutlinedObject> &objects,
                            const GlobalNames &globals, LoopAnalyses analyses) {
  return EffectFinder(function, objects, globals, analyses).run();
}

} // namespace tornado
