#include "Scans.h"
#include "StateOrder.h"

#include "tornado/Analysis/Accumulation.h"
#include "tornado/Analysis/Analyses.h"
#include "tornado/Analysis/LlvmVersions.h"
#include "tornado/Support/Text.h"

#include <llvm/ADT/MapVector.h>
#include <llvm/Analysis/LoopInfo.h>
#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/Dominators.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/Transforms/Utils/BasicBlockUtils.h>
#include <llvm/Transforms/Utils/Local.h>

using namespace llvm;
using Kind = tornado::StateField::Kind;

namespace tornado {
namespace {

/// Sorts the marked loop's phis into reductions and last values. Anything else is a dependence.
class StateMaker {
public:
  explicit StateMaker(LoopCode &code)
      : code(code), dominators(code.function), loops(dominators), loop(rootLoop(loops)),
        header(loop.getHeader()), preheader(loop.getLoopPreheader()), latch(loop.getLoopLatch()),
        exit(header->getTerminator()->getSuccessor(1)) {}

  void run() {
    takeResults();
    derivedKeys = deriveKeys(code, loop);
    SmallVector<PHINode *> carried, unmatched;
    for (PHINode &phi : header->phis())
      if (!tagOf(&phi, Tag::Counter))
        carried.push_back(&phi);
    // The first key of a ranking looks like a reduction, and a reduction like one more key.
    addRanking(carried);
    for (PHINode *phi : carried)
      if (isNeverRead(*phi) || !addReduction(*phi))
        unmatched.push_back(phi);
    for (auto &[key, accumulation] : keys)
      addFollowers(*key, accumulation, unmatched);
    addRanking(unmatched);
    for (PHINode *phi : unmatched)
      if (!addScan(*phi))
        addLastValue(*phi);
    addResults();
    keepSequentialResults(
        code, realFields,
        {[&](PHINode &phi, const StateField &field) { return addField(phi, field); },
         [&] { return currentStamp(); }});
    for (auto [number, checked] : enumerate(checkedUses))
      checkWritten(*checked.first, checked.second, number);
    for (auto [key, candidate] : orderedPairs)
      checkOrdered(key, candidate);
  }

private:
  void takeResults() {
    for (Instruction &instruction : make_early_inc_range(instructions(code.function))) {
      if (!isPseudo(&instruction, Pseudo::Result))
        continue;
      Value *value = instruction.getOperand(1);
      // The loop has at least one iteration, so a value that all of them write is the last too.
      if (auto *closed = dyn_cast<PHINode>(value); closed && closed->getParent() == exit)
        value = closed->getIncomingValue(0);
      if (!results.insert({constantArgument(&instruction), value}).second)
        throw Refusal{Reason::TripCount, {}, "what its test leaves behind depends on a branch"};
      instruction.eraseFromParent();
    }
    for (PHINode &closed : make_early_inc_range(exit->phis()))
      if (closed.use_empty())
        closed.eraseFromParent();
  }

  Update updateOf(PHINode &phi) const {
    return {&phi, phi.getIncomingValueForBlock(latch), [this, &phi](const Use &use) {
              return use.getUser() == &phi || !loop.contains(cast<Instruction>(use.getUser()));
            }};
  }

  const Cell *cellOf(Value *value) const {
    for (auto [cell, result] : results)
      if (result == value)
        return &code.cells[cell];
    return nullptr;
  }

  std::string nameOf(PHINode &phi) const {
    const Cell *cell = cellOf(&phi);
    return cell ? cell->name : phi.getName().split('.').first.str();
  }

  unsigned addField(PHINode &phi, StateField field) {
    field.type = phi.getType();
    if (field.kind != Kind::Stamp) {
      field.name = nameOf(phi);
      Value *initial = phi.getIncomingValueForBlock(preheader);
      std::optional<Index> node = isa<UndefValue>(initial) || derivedKeys.contains(&phi)
                                      ? code.nodes.constant(0, nodeBits(field.type))
                                      : code.uniformNode(initial);
      if (!node)
        throw Refusal{Reason::UnsupportedCode,
                      {},
                      "the first value of " + quote(field.name) +
                          " cannot be computed before the loop"};
      field.initial = *node;
    }
    code.state.push_back(field);
    IRBuilder<> builder(preheader->getTerminator());
    Value *number = builder.getInt32(code.state.size() - 1);
    Value *state = createPseudo(builder, Pseudo::GetState, field.type, number);
    // The host cannot compute such a key, so a work-item does until it has found a better one.
    if (derivedKeys.contains(&phi))
      state = builder.CreateSelect(
          builder.CreateIsNull(createPseudo(builder, Pseudo::GetState, builder.getInt64Ty(),
                                            builder.getInt32(field.stamp))),
          phi.getIncomingValueForBlock(preheader), state);
    phi.setIncomingValueForBlock(preheader, state);
    builder.SetInsertPoint(exit, exit->begin());
    PHINode *closed = builder.CreatePHI(field.type, 1);
    closed->addIncoming(&phi, header);
    builder.SetInsertPoint(exit, exit->getFirstInsertionPt());
    createPseudo(builder, Pseudo::SetState, builder.getVoidTy(), {number, closed});
    return fields[&phi] = code.state.size() - 1;
  }

  void noteIfReal(const RealField &real) {
    if (code.state[real.field].type->isFloatingPointTy())
      realFields.push_back(real);
  }

  bool addReduction(PHINode &phi) {
    Update update = updateOf(phi);
    if (std::optional<Accumulation> found = matchAccumulation(update)) {
      // Partial sums may overflow where the whole does not.
      for (Value *member : found->chain)
        cast<Instruction>(member)->dropPoisonGeneratingFlags();
      if (found->followers.empty() && !derivedKeys.contains(&phi))
        noteIfReal({addField(phi, {.kind = Kind::Reduction, .op = found->op, .name = {}}), *found});
      else
        keys.insert({&phi, std::move(*found)});
      return true;
    }
    std::optional<Logical> logical = matchLogical(update);
    if (logical)
      addField(phi, {.kind = logical == Logical::All ? Kind::All : Kind::Any, .name = {}});
    return logical.has_value();
  }

  /// A variable that is only ever set to 1 would otherwise count as a reduction by `||`.
  bool isNeverRead(PHINode &phi) const {
    const Cell *cell = cellOf(&phi);
    return cell && cell->isUnusedAfter &&
           realUses(updateOf(phi), passThroughChain(updateOf(phi))).empty();
  }

  bool addScan(PHINode &phi) {
    std::optional<Accumulation> found = code.outlined.isSequential && code.outlined.isVouchedFor
                                            ? matchScan(phi, loop)
                                            : std::nullopt;
    if (!found)
      return false;
    prepareScan(code, *found, loop);
    addField(phi, {.kind = Kind::Reduction, .op = found->op, .name = {}, .isScanned = true});
    return true;
  }

  /// An accumulation that is merely not recognised shows its running value to no array.
  StoreInst *storeThatShows(PHINode &phi) const {
    ValueSet dependents;
    dependents.insert(&phi);
    for (std::size_t next = 0; next < dependents.size(); ++next) {
      auto *store = dyn_cast<StoreInst>(dependents[next]);
      if (store && loop.contains(store) && !isDeviceRoot(MemoryAccess::of(store)->address().root))
        return store;
      dependents.insert(dependents[next]->user_begin(), dependents[next]->user_end());
    }
    return nullptr;
  }

  [[noreturn]] void refuseCarried(PHINode &phi, const Use *use) const {
    auto *write = dyn_cast<Instruction>(phi.getIncomingValueForBlock(latch));
    std::string name = quote(nameOf(phi));
    Refusal refusal{Reason::Dependence, placeOf(use ? cast<Instruction>(use->getUser()) : write),
                    "this uses the value that an earlier iteration left in " + name};
    if (StoreInst *store = storeThatShows(phi))
      code.checkData.conflict = "what an iteration stores at " + briefly(placeOf(store)) +
                                " depends on the value that the one before it left in " + name;
    if (placeOf(write).line)
      refusal.notes.push_back({Severity::Note, placeOf(write), name + " gets its new value here"});
    throw Refusal(refusal);
  }

  /// `if (v < best) { best = v; at = i; }`: each follower must change exactly when the key does.
  void addFollowers(PHINode &key, const Accumulation &accumulation,
                    SmallVector<PHINode *> &unmatched) {
    SmallPtrSet<Value *, 8> unexplained(accumulation.followers.begin(),
                                        accumulation.followers.end());
    std::optional<unsigned> stamp;
    std::vector<CmpInst::Predicate> predicates;
    erase_if(unmatched, [&](PHINode *phi) {
      Update update = updateOf(*phi);
      ValueSet chain = passThroughChain(update);
      if (none_of(chain, [&](Value *member) { return unexplained.contains(member); }))
        return false;
      std::optional<std::vector<CmpInst::Predicate>> own = matchFollower(update, accumulation);
      if (!own)
        refuseCarried(key, &*key.use_begin());
      append_range(predicates, *own);
      for (Value *member : chain)
        unexplained.erase(member);
      if (!stamp)
        stamp = addStamp(update, chain).first;
      addField(*phi, {.kind = Kind::Follower, .name = {}, .stamp = *stamp});
      return true;
    });
    auto isStrict = [](CmpInst::Predicate one) { return CmpInst::isStrictPredicate(one); };
    if (!stamp || !all_equal(map_range(predicates, isStrict)))
      refuseCarried(key, &*key.use_begin());
    if (!unexplained.empty())
      refuseCarried(key, &cast<Instruction>(*find_if(accumulation.followers, [&](Value *v) {
                            return unexplained.contains(v);
                          }))->getOperandUse(0));
    unsigned field = addField(key, {.kind = Kind::Key,
                                    .op = accumulation.op,
                                    .name = {},
                                    .stamp = *stamp,
                                    .isStrict = isStrict(predicates[0])});
    noteIfReal({field, accumulation, predicates, derivedKeys.contains(&key)});
  }

  void addRanking(SmallVector<PHINode *> &unmatched) {
    auto isCompared = [](PHINode *phi) {
      return any_of(phi->users(), IsaPred<CmpInst, MinMaxIntrinsic>);
    };
    ValueSet dependents;
    for (PHINode *phi : make_filter_range(unmatched, isCompared))
      dependents.insert(phi);
    for (std::size_t next = 0; next < dependents.size(); ++next)
      dependents.insert(dependents[next]->user_begin(), dependents[next]->user_end());
    SmallVector<Update> updates;
    for (PHINode *phi : unmatched)
      if (dependents.contains(phi))
        updates.push_back(updateOf(*phi));
    std::optional<Ranking> ranking = matchRanking(updates);
    if (!ranking || any_of(ranking->keys, [&](auto &key) { return derivedKeys.contains(key.phi); }))
      return;
    erase_if(unmatched, [&](PHINode *phi) { return dependents.contains(phi); });

    // Only a better candidate is taken, so an iteration has won if it has changed a key.
    IRBuilder<> builder(latch->getTerminator());
    Value *hasWon = builder.getFalse();
    for (const Ranking::Key &key : ranking->keys) {
      Type *bits = builder.getIntNTy(nodeBits(key.phi->getType()));
      hasWon = builder.CreateOr(
          hasWon, builder.CreateICmpNE(
                      builder.CreateBitCast(key.phi, bits),
                      builder.CreateBitCast(key.phi->getIncomingValueForBlock(latch), bits)));
      if (ranking->takesNaN && key.phi->getType()->isFloatingPointTy())
        orderedPairs.emplace_back(key.phi, key.candidate);
    }
    PHINode *stampPhi = PHINode::Create(builder.getInt64Ty(), 2, "stamp", header->begin());
    stampPhi->addIncoming(builder.getInt64(0), preheader);
    stampPhi->addIncoming(builder.CreateSelect(hasWon, currentStamp(), stampPhi), latch);
    unsigned stamp = addField(*stampPhi, {.kind = Kind::Stamp, .name = "stamp"});
    for (PHINode *phi : ranking->followers)
      addField(*phi, {.kind = Kind::Follower, .name = {}, .stamp = stamp});
    for (const Ranking::Key &key : ranking->keys)
      addField(*key.phi,
               {.kind = Kind::Key, .op = key.op, .name = {}, .stamp = stamp, .isStrict = true});
  }

  /// A NaN has no place in an order, so the host has to run such a loop.
  void checkOrdered(PHINode *key, Value *candidate) {
    for (User *user : to_vector(key->users()))
      if (auto *comparison = dyn_cast<FCmpInst>(user);
          comparison && is_contained(comparison->operands(), candidate))
        failAt(SplitBlockAndInsertIfThen(IRBuilder<>(comparison).CreateFCmpUNO(key, candidate),
                                         comparison, /*Unreachable=*/true),
               bundle::Fault::Order);
  }

  Value *currentStamp() {
    IRBuilder<> builder(preheader->getTerminator());
    return now ? now : now = createPseudo(builder, Pseudo::Stamp, builder.getInt64Ty(), {});
  }

  /// Mirrors a chain with one that holds the stamp of the iteration that last wrote it.
  std::pair<unsigned, DenseMap<Value *, Value *>> addStamp(const Update &update,
                                                           const ValueSet &chain) {
    currentStamp();
    DenseMap<Value *, Value *> mirrors;
    for (Value *member : chain) {
      Instruction *mirror = cloneWithoutFlags(*cast<Instruction>(member));
      mirror->mutateType(now->getType());
      mirror->setName("stamp");
      mirror->insertBefore(cast<Instruction>(member));
      mirrors[member] = mirror;
    }
    for (Value *member : chain)
      for (Use &operand :
           drop_begin(cast<User>(mirrors[member])->operands(), isa<SelectInst>(member)))
        operand.set(chain.contains(operand) ? mirrors[operand] : now);
    return {
        addField(*cast<PHINode>(mirrors[update.before]), {.kind = Kind::Stamp, .name = "stamp"}),
        mirrors};
  }

  /// A value that an iteration puts into a chain, or null.
  static Value *newValueIn(const ValueSet &chain) {
    for (Value *member : drop_begin(chain))
      for (Value *operand : drop_begin(cast<User>(member)->operands(), isa<SelectInst>(member)))
        if (!chain.contains(operand))
          return operand;
    return nullptr;
  }

  /// A value that has no line of its own gets the loop's.
  std::string briefPlaceOf(const Value *value) const {
    Place place = placeOf(dyn_cast_or_null<Instruction>(value));
    return briefly(place.line ? place : placeOf(header->getTerminator()));
  }

  void addLastValue(PHINode &phi) {
    Update update = updateOf(phi);
    ValueSet chain = passThroughChain(update);
    SmallVector<Use *> uses = realUses(update, chain);
    // What has not been written yet in this iteration, but is read, comes from an earlier one.
    for (Use *use : uses)
      if (auto *merge = dyn_cast<PHINode>(use->getUser());
          use->get() == &phi && (merge ? merge->getParent() == header
                                       : !(isa<SelectInst>(use->getUser()) && use->getOperandNo())))
        refuseCarried(phi, use);
    const Cell *cell = cellOf(&phi);
    bool isWanted = cell ? !cell->isUnusedAfter : any_of(phi.uses(), [&](Use &use) {
      return use.getUser() != &phi && update.isSink(use);
    });
    if (uses.empty() && (!isWanted || code.uniformNode(update.after))) {
      for (auto &[index, result] : results)
        if (result == &phi)
          result = isWanted ? update.after : nullptr;
      return remove(chain, isWanted ? update.after : PoisonValue::get(phi.getType()));
    }

    auto [stamp, mirrors] = addStamp(update, chain);
    addField(phi, {.kind = Kind::Follower, .name = {}, .stamp = stamp});
    for (Use *use : uses) {
      checkedUses.emplace_back(use, mirrors[use->get()]);
      code.checkData.earlyReads.push_back(
          {nameOf(phi), briefPlaceOf(use->getUser()), briefPlaceOf(newValueIn(chain)), stamp});
    }
  }

  static void remove(const ValueSet &chain, Value *last) {
    chain[0]->replaceAllUsesWith(last);
    for (Value *member : drop_begin(chain))
      member->replaceAllUsesWith(PoisonValue::get(member->getType()));
    for (Value *member : chain)
      cast<Instruction>(member)->eraseFromParent();
  }

  /// The optimiser moves arithmetic out of its branch, so a read counts where its result is used.
  static Use &effectiveUse(Use &use) {
    auto *user = cast<Instruction>(use.getUser());
    bool passesOn = user->hasOneUse() && !isa<PHINode, SelectInst>(user) &&
                    !user->mayReadOrWriteMemory() && isSafeToSpeculativelyExecute(user);
    return passesOn ? effectiveUse(*user->use_begin()) : use;
  }

  /// A scratch variable that only some paths write: the kernel checks that it is written first.
  void checkWritten(Use &read, Value *stamp, Index number) {
    Use &use = effectiveUse(read);
    auto *user = cast<Instruction>(use.getUser());
    auto *phi = dyn_cast<PHINode>(user);
    Instruction *place = user;
    if (phi) {
      BasicBlock *from = phi->getIncomingBlock(use);
      place =
          (from->getSingleSuccessor() ? from : SplitEdge(from, phi->getParent()))->getTerminator();
    }
    IRBuilder<> builder(place);
    Value *isStale = builder.CreateICmpNE(stamp, now);
    if (auto *selection = dyn_cast<SelectInst>(user); selection && use.getOperandNo())
      isStale = builder.CreateAnd(isStale, use.getOperandNo() == 1
                                               ? selection->getCondition()
                                               : builder.CreateNot(selection->getCondition()));
    Instruction *end = SplitBlockAndInsertIfThen(isStale, place, /*Unreachable=*/true);
    BasicBlock *failing = end->getParent();
    failAt(end, bundle::Fault::ReadBeforeWrite);
    setTag(&failing->front(), Tag::EarlyRead, number);
    code.checksScratchScalars = true;
  }

  void addResults() {
    for (auto [index, value] : results) {
      if (!value)
        continue;
      const Cell &cell = code.cells[index];
      auto field = fields.find(value);
      std::optional<Index> node = field == fields.end() ? code.uniformNode(value) : bundle::none;
      if (!node && !isa<UndefValue>(value))
        throw Refusal{Reason::UnsupportedCode,
                      {},
                      "the last value of " + quote(cell.name) + " is computed by its test"};
      if (node == bundle::none)
        code.resultFields.push_back(field->second);
      if (node)
        code.kernel.results.push_back(
            {cell.name, cell.address, cell.size, *node, code.isRelayed(cell.address)});
    }
    for (auto [reduction, pieces] : zip(code.outlined.reductions, code.namedInitials))
      for (Index piece : pieces)
        code.kernel.results.push_back({code.outlined.objects[reduction.object].name,
                                       code.nodes[piece].operands[0], code.nodes[piece].bits / 8U,
                                       bundle::none});
  }

  LoopCode &code;
  DominatorTree dominators;
  LoopInfo loops;
  Loop &loop;
  BasicBlock *header, *preheader, *latch, *exit;
  /// By cell.
  MapVector<unsigned, Value *> results;
  MapVector<PHINode *, Accumulation> keys;
  DenseMap<Value *, unsigned> fields;
  std::vector<RealField> realFields;
  SmallVector<std::pair<Use *, Value *>> checkedUses;
  SmallVector<std::pair<PHINode *, Value *>> orderedPairs;
  SmallPtrSet<PHINode *, 2> derivedKeys;
  Value *now = nullptr;
};

/// Leftovers of rewriting the counters would count as uses.
void removeDeadCode(LoopCode &code) {
  SmallPtrSet<Value *, 16> kept;
  for (const auto &[header, facts] : code.loops) {
    kept.insert(facts.formerTest);
    if (facts.counted)
      kept.insert({facts.counted->start, facts.counted->bound, facts.counted->step});
    for (const auto &[phi, step] : facts.steps)
      kept.insert(step);
  }
  for (bool changed = true; std::exchange(changed, false);)
    for (BasicBlock &block : code.function)
      for (Instruction &instruction : make_early_inc_range(reverse(block)))
        if (!isa<PHINode>(instruction) && !kept.contains(&instruction) &&
            isInstructionTriviallyDead(&instruction) && !instruction.isLifetimeStartOrEnd()) {
          instruction.eraseFromParent();
          changed = true;
        }
}

} // namespace

void makeState(LoopCode &code) {
  // The runtime compares the loop's accesses only with the cells that are results.
  for (const MemoryAccess &access : MemoryAccess::allIn(code.function))
    if (Value *root = access.address().root; isPseudo(root, Pseudo::Uniform))
      for (Cell &cell : code.cells)
        cell.isUnusedAfter &=
            code.nodes.splitConstant(cell.address).first != constantArgument(root);
  mergeRepeatedLoads(code.function);
  removeDeadCode(code);
  StateMaker(code).run();
  removeDeadCode(code);
}

} // namespace tornado
