#include "EntryValues.h"
#include "HostPointers.h"
#include "tornado/Analysis/Address.h"

#include "tornado/Analysis/Pseudo.h"

#include <llvm/ADT/PostOrderIterator.h>
#include <llvm/Analysis/CFG.h>
#include <llvm/Analysis/LoopInfo.h>
#include <llvm/Analysis/PostDominators.h>
#include <llvm/Analysis/ValueTracking.h>
#include <llvm/Demangle/Demangle.h>
#include <llvm/IR/PatternMatch.h>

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

std::string phraseFor(const Function *callee) {
  if (!callee)
    return bundle::unseenTarget;
  // A whole program's local functions have their unit's name after a dot.
  std::string name = callee->getName().split('.').first.str(), plain;
  if (nonMicrosoftDemangle(name, plain, /*CanHaveLeadingDot=*/false, /*ParseParams=*/false))
    name = plain;
  return "the host calls '" + name + "', which Tornado cannot follow";
}

/// The block whose only choice is to go on to this one unless the pointer is null, or else this
/// one.
BasicBlock *beforeTestForNull(BasicBlock *block, Value *pointer) {
  using namespace PatternMatch;
  BasicBlock *before = block->getSinglePredecessor(), *ifTrue = nullptr, *ifFalse = nullptr;
  Value *test = nullptr;
  if (!before || !match(before->getTerminator(), m_Br(m_Value(test), ifTrue, ifFalse)))
    return block;
  ICmpInst::Predicate leadsHere = block == ifTrue ? ICmpInst::ICMP_NE : ICmpInst::ICMP_EQ;
  return match(test, m_SpecificICmp(leadsHere, m_Specific(pointer), m_Zero())) ? before : block;
}

bool isLocal(const Value *pointer) { return isa<AllocaInst>(getUnderlyingObject(pointer)); }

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
    for (Index *index : {&effect.condition, &effect.address, &effect.bytes, &effect.object})
      keep(*index);
    for (Effect::Repeat &repeat : effect.repeats)
      keep(repeat.stride), keep(repeat.count);
    for (Effect::InnerTable &table : effect.innerTables) {
      keep(table.start);
      for (Effect::Repeat &repeat : table.repeats)
        keep(repeat.stride), keep(repeat.count);
    }
  }
  std::set<Index> used;
  for (Index load : guard.loadsCalleesMayChange)
    if (numbers.contains(load))
      used.insert(numbers[load]);
  guard.loadsCalleesMayChange.assign(used.begin(), used.end());
  std::map<Index, unsigned> lastPositions;
  for (auto [load, position] : std::exchange(guard.loadsItMayChange, {}))
    if (numbers.contains(load))
      lastPositions[numbers[load]] = position;
  for (auto [load, position] : lastPositions)
    guard.loadsItMayChange.push_back({load, position});
}

class EffectFinder {
public:
  EffectFinder(Function &function, const std::vector<OutlinedObject> &objects,
               const GlobalNames &globals, LoopAnalyses analyses)
      : function(function), objects(objects), globals(globals), analyses(analyses),
        values(function.getDataLayout(), globals, analyses), pointers(function, objects),
        postDominators(function) {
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
    DenseMap<const Loop *, unsigned> loopStarts;
    for (auto [index, entry] : enumerate(code)) {
      here = entry.second;
      const Loop *loop = analyses.loops.getLoopFor(here);
      position =
          loop ? loopStarts.try_emplace(loop->getOutermostLoop(), index).first->second : index;
      visit(*entry.first);
    }
    bundle::Guard &guard = result.guard;
    for (const OutlinedObject &object : objects)
      guard.objectSizes.push_back(object.size);
    if (!callsOut)
      guard.loadsCalleesMayChange.clear();
    for (const auto &[effect, first] : effects)
      if (effect.kind == EffectKind::Unknown && effect.condition == none) {
        HostEffects anything = HostEffects::unknown(effect.phrase);
        anything.callsElsewhere = result.callsElsewhere;
        // Its callees are told why they must bring their data back.
        anything.guard.handsOver = guard.handsOver && result.symbols.empty();
        return anything;
      }
    for (const auto &[effect, first] : effects)
      guard.effects.emplace_back(effect).position = first;
    storeNodes(guard, values, globals);
    result.isSelfContained = !callsOut && !usesThreadLocals;
    return std::move(result);
  }

private:
  bool isPrivate(Value *pointer) const { return pointers.isPrivate(pointer); }

  bool mayWrite(Instruction &instruction) const {
    if (auto *store = dyn_cast<StoreInst>(&instruction))
      return !isPrivate(store->getPointerOperand());
    if (isa<AtomicRMWInst, AtomicCmpXchgInst>(instruction))
      return true;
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
      auto *load = arrivals.empty() ? nullptr : dyn_cast<LoadInst>(instruction);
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
    for (auto [index, entry] : enumerate(code)) {
      auto [instruction, block] = entry;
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
          result.guard.loadsItMayChange.push_back({node, unsigned(index)});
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

  bool isCertain(const Strided &addresses, BasicBlock *block) {
    std::set<const Loop *> around;
    for (const Loop *loop = analyses.loops.getLoopFor(block); loop; loop = loop->getParentLoop())
      around.insert(loop);
    return !mayHaveThrown && !pointers.hasGuardedCallee() && pathTo(block).isCertain &&
           addresses.exactFor == around && all_of(around, [](const Loop *loop) {
             return all_of(loop->blocks(), [](BasicBlock *block) {
               return none_of(*block, [](Instruction &part) { return part.mayThrow(); });
             });
           });
  }

  void add(Effect effect) {
    effect.condition = values.both(pathTo(here).condition, effect.condition);
    unsigned &first = effects.try_emplace(std::move(effect), position).first->second;
    first = std::min(first, position);
  }

  void addUnknown(std::string phrase = "") { add({.phrase = std::move(phrase)}); }

  struct Table {
    Strided places;
    std::vector<Effect::InnerTable> inner{};
  };

  /// The places that a pointer is loaded from, if it is one that they hold before the statement, or
  /// else one to private memory.
  std::optional<Table> tableOf(Value *pointer, bool mayBePrivate) {
    auto *load = dyn_cast<LoadInst>(pointer);
    if (!load || !load->isSimple() || values.nodeOf(load) != none)
      return std::nullopt;
    const Loop *loop = analyses.loops.getLoopFor(load->getParent());
    bool isPast = false;
    for (auto [instruction, block] : code) {
      isPast |= instruction == load;
      if ((!isPast || (loop && loop->getOutermostLoop()->contains(block))) &&
          pointers.mayStorePointer(*instruction, /*exceptPrivate=*/mayBePrivate))
        return std::nullopt;
    }
    Value *place = load->getPointerOperand(), *base = getUnderlyingObject(place, /*MaxLookup=*/0);
    if (std::optional<Strided> places = values.stridesOf(place, load->getParent()))
      return places->wraps == none ? std::optional(Table{*places}) : std::nullopt;
    // A private table could hold any pointers.
    std::optional<Table> outer = tableOf(base, /*mayBePrivate=*/false);
    std::optional<Strided> offsets =
        outer ? values.offsetsOf(place, base, load->getParent()) : std::nullopt;
    if (!offsets || offsets->wraps != none)
      return std::nullopt;
    outer->inner.push_back({offsets->start, offsets->repeats});
    return outer;
  }

  void addThroughTable(EffectKind kind, const Table &table, Index condition) {
    add({.kind = kind,
         .condition = condition,
         .address = table.places.start,
         .bytes = values.nodes.constant(sizeof(void *)),
         .repeats = table.places.repeats,
         .isThroughTable = true,
         .innerTables = table.inner});
  }

  /// False unless each pointer of a table is certainly freed.
  bool addFreedTable(const CallEffect &access) {
    std::optional<Table> table = access.kind >= EffectKind::Free
                                     ? tableOf(access.pointer, /*mayBePrivate=*/false)
                                     : std::nullopt;
    if (!table || !table->inner.empty() ||
        !isCertain(table->places, beforeTestForNull(here, access.pointer)))
      return false;
    addThroughTable(access.kind, *table, none);
    return true;
  }

  /// For an access that may be anywhere in the objects that its pointer is derived from.
  void addUnforeseen(EffectKind kind, Value *pointer, Index condition) {
    kind = kind <= EffectKind::ReadText    ? EffectKind::Read
           : kind <= EffectKind::Overwrite ? EffectKind::Write
                                           : EffectKind::Release;
    for (Value *root : pointers.rootsOf(pointer)) {
      Index node = values.nodeOf(root);
      if (std::uint64_t size = pointers.sizeOfVariable(root); size && node != none)
        add({kind, condition, node, values.nodes.constant(std::int64_t(size))});
      else if (std::optional<Table> table = tableOf(root, /*mayBePrivate=*/true))
        addThroughTable(kind, *table, condition);
      else
        add({.kind = kind,
             .condition = condition,
             .object = node,
             .isStatic = node == none && isa<GlobalVariable>(root)});
    }
  }

  /// The statement can give a string only new characters, or those of another string that it
  /// changes. So it is enough to know where each string has them beforehand.
  void addCharacters(const CallEffect &access) {
    if (isPrivate(access.pointer) && !pointers.hasGuardedCallee())
      return;
    Index string = values.nodeOf(access.pointer),
          characters = string == none ? none : values.nodes.unary(Op::Load, 64, string);
    if (characters != none)
      result.guard.loadsCalleesMayChange.push_back(characters);
    add({.kind = access.kind, .object = characters});
  }

  void addAccess(const CallEffect &access) {
    EffectKind kind = access.kind;
    if (!access.pointer)
      return add({kind});
    if (access.isOnCharacters)
      return addCharacters(access);
    SmallVector<Value *> roots = pointers.rootsOf(access.pointer);
    if (roots.empty() || addFreedTable(access))
      return;
    std::optional<Strided> addresses = values.stridesOf(access.pointer, here);
    bool isFreed = kind >= EffectKind::Release;
    if (!addresses || (!access.scale && !isFreed && kind != EffectKind::ReadText) ||
        (!access.scale && !addresses->repeats.empty()) ||
        (!addresses->exactFor && pointers.sizeOfVariable(roots[0])))
      return addUnforeseen(kind, access.pointer, none);

    Index bytes = access.scale ? values.nodes.constant(std::int64_t(access.scale)) : none,
          wraps = addresses->wraps;
    bool isSure = isCertain(*addresses, here), isVague = !addresses->exactFor;
    for (Value *factor : access.factors) {
      std::optional<Strided> sizes = values.stridesOf(factor, here);
      if (!sizes || sizes->wraps != none)
        return addUnforeseen(kind, access.pointer, none);
      isSure &= sizes->repeats.empty();
      isVague |= !sizes->repeats.empty();
      bytes = values.nodes.binary(Op::Mul, bytes, values.highest(*sizes));
    }
    if (!isSure && kind == EffectKind::Overwrite)
      kind = EffectKind::Write;
    if (!isSure && isFreed) {
      isVague |= bytes == none;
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
    add({kind, condition, addresses->start, bytes, addresses->repeats,
         isVague && roots.size() == 1 ? values.nodeOf(roots[0]) : none});
  }

  bool leadsToReturn(BasicBlock *block) const {
    return any_of(depth_first(block),
                  [](BasicBlock *later) { return isa<ReturnInst>(later->getTerminator()); });
  }

  void visitCall(CallBase &call) {
    // Unless it is thrown on, the exception is destroyed here, by code that may be anywhere.
    if (isCallOf(&call, "__cxa_end_catch") && leadsToReturn(here))
      return addUnknown("the host ends a 'catch' block");
    const auto *callee = dyn_cast<Function>(call.getCalledOperand()->stripPointerCastsAndAliases());
    if (std::optional<KnownCall> known = describeCall(call)) {
      for (const CallEffect &effect : known->effects)
        effect.kind == EffectKind::Unknown ? addUnknown(phraseFor(callee)) : addAccess(effect);
      // Another file may have a function that does not return.
      result.callsElsewhere |= callee->isDeclaration() && call.doesNotReturn() &&
                               !known->effects.empty() &&
                               known->effects[0].kind == EffectKind::Unknown;
      return;
    }
    callsOut = true;
    result.callsElsewhere |=
        !callee || callee->isDeclaration() || callee->hasFnAttribute(attribute::guardedIf);
    if (!callee || callee->hasFnAttribute(attribute::opaque) ||
        (callee->hasFnAttribute(attribute::constructor) && !standsForBody(call)) ||
        (call.hasFnAttr(attribute::throughPointer) &&
         callee->getFnAttribute(attribute::guarded).getValueAsString() == attribute::ownCopy))
      return addUnknown(phraseFor(callee));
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
      return addUnknown(phraseFor(callee));
    EffectKind kind = mayBeGuarded ? EffectKind::External : EffectKind::Foreign;
    add({.kind = kind, .phrase = phraseFor(callee)});
    for (Value *argument : call.args())
      if (argument->getType()->isPointerTy() && !isPrivate(argument) &&
          values.nodeOf(argument) != none)
        add({.kind = kind, .address = values.nodeOf(argument), .phrase = phraseFor(callee)});
  }

  void visit(Instruction &instruction) {
    std::optional<MemoryAccess> access = MemoryAccess::of(&instruction);
    if (auto *call = dyn_cast<CallBase>(&instruction))
      visitCall(*call);
    else if (isa<VAArgInst>(instruction))
      addUnknown();
    else if (access)
      addAccess({isa<LoadInst>(instruction)    ? EffectKind::Read
                 : isa<StoreInst>(instruction) ? EffectKind::Overwrite
                                               : EffectKind::Write,
                 access->pointer->get(),
                 {},
                 function.getDataLayout().getTypeStoreSize(access->type)});
    usesThreadLocals |= any_of(instruction.operands(), [](Value *operand) {
      return isa<Constant>(operand) && cast<Constant>(operand)->isThreadDependent();
    });
    if (instruction.isAtomic() ||
        (access && instruction.isVolatile() && !isLocal(access->pointer->get())))
      add({EffectKind::Synchronise});
    mayHaveThrown |= instruction.mayThrow();
  }

  Function &function;
  const std::vector<OutlinedObject> &objects;
  const GlobalNames &globals;
  LoopAnalyses analyses;
  EntryValues values;
  HostPointers pointers;
  PostDominatorTree postDominators;
  /// In order, with the blocks that they stood in at first.
  std::vector<std::pair<Instruction *, BasicBlock *>> code;
  DenseMap<BasicBlock *, Path> paths;
  BasicBlock *here = nullptr;
  /// In `code`: of the instruction that is visited, or of the start of the loops around it.
  unsigned position = 0;
  /// Whether it has a callee that has been neither inlined nor described.
  bool callsOut = false, mayHaveThrown = false, usesThreadLocals = false;
  /// With their positions.
  std::map<Effect, unsigned> effects;
  HostEffects result;
};

} // namespace

bool standsForBody(const CallBase &call) {
  return call.getAttributes().hasFnAttr(attribute::constructor);
}

HostEffects findHostEffects(Function &function, const std::vector<OutlinedObject> &objects,
                            const GlobalNames &globals, LoopAnalyses analyses) {
  return EffectFinder(function, objects, globals, analyses).run();
}

} // namespace tornado
