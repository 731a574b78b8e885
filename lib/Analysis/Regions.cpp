#include "tornado/Analysis/Regions.h"

#include "Choices.h"
#include "Geometric.h"
#include "tornado/Analysis/Pseudo.h"

#include <llvm/Analysis/ConstantFolding.h>
#include <llvm/IR/CFG.h>
#include <llvm/IR/Module.h>

using namespace llvm;
using tornado::bundle::none;
using RegionKind = tornado::bundle::Region::Kind;

namespace tornado {

Regions::Regions(LoopCode &code, const LoopInfo &loops, const DominatorTree &dominators)
    : code(code), nodes(code.nodes), loops(loops), dominators(dominators) {
  for (const MemoryAccess &access : MemoryAccess::allIn(code.function))
    if (isa<StoreInst>(access.instruction))
      stores.emplace_back(access.instruction, access.address());
  findSteeringLoads();
  code.kernel.regions.emplace_back();
  regionOf((*loops.begin())->getHeader());
}

void Regions::findSteeringLoads() {
  SmallVector<Value *> pending;
  for (const MemoryAccess &access : MemoryAccess::allIn(code.function))
    if (!isDeviceRoot(access.address().root))
      pending.push_back(access.pointer->get());
  for (const auto &[header, facts] : code.loops)
    if (facts.counted)
      pending.append({facts.counted->start, facts.counted->bound, facts.counted->step});
  while (!pending.empty())
    if (auto *instruction = dyn_cast<Instruction>(pending.pop_back_val());
        instruction && steering.insert(instruction).second)
      append_range(pending, instruction->operands());
}

bool Regions::rereads(Instruction *load) const {
  MemoryAccess access = *MemoryAccess::of(load);
  Address address = access.address();
  return any_of(stores, [&](const auto &store) {
    return store.second == address && MemoryAccess::of(store.first)->size() >= access.size() &&
           dominators.dominates(store.first, load);
  });
}

Index Regions::nodeOf(Value *value) {
  if (auto found = nodeByValue.find(value); found != nodeByValue.end())
    return found->second;
  std::optional<Index> node = nodes.translateLeaf(*value);
  auto *instruction = dyn_cast<Instruction>(value);
  if (!node)
    node = instruction ? computeNode(*instruction) : nodes.unknown(nodeBits(value->getType()));
  return nodeByValue[value] = *node;
}

Index Regions::computeNode(Instruction &instruction) {
  if (auto *phi = dyn_cast<PHINode>(&instruction); phi && !phi->getType()->isFloatingPointTy())
    return nodeOfPhi(*phi);
  if (auto *load = dyn_cast<LoadInst>(&instruction))
    return nodeOfLoad(*load);
  // The device may round otherwise than the host would.
  bool isInteger =
      !instruction.getType()->isFloatingPointTy() &&
      none_of(instruction.operands(), [](Value *v) { return v->getType()->isFloatingPointTy(); });
  std::optional<Index> node;
  if (isInteger)
    node = nodes.translate(instruction, [&](Value *operand) { return nodeOf(operand); });
  return node ? *node : nodes.unknown(nodeBits(instruction.getType()));
}

/// The variable with which it trades values in each iteration, as two buffers' pointers do.
static PHINode *swappedWith(PHINode &phi, const Loop &loop) {
  auto *other = dyn_cast<PHINode>(phi.getIncomingValueForBlock(loop.getLoopLatch()));
  return other && other != &phi && other->getParent() == phi.getParent() &&
                 other->getIncomingValueForBlock(loop.getLoopLatch()) == &phi
             ? other
             : nullptr;
}

Index Regions::nodeOfPhi(PHINode &phi) {
  unsigned bits = nodeBits(phi.getType());
  BasicBlock *block = phi.getParent();
  if (const Loop *loop = loops.getLoopFor(block); loop && loop->getHeader() == block) {
    const LoopFacts &facts = code.loops[block];
    Value *step = facts.steps.lookup(&phi);
    std::optional<Geometric> geometric = Geometric::of(phi, *loop);
    PHINode *partner = swappedWith(phi, *loop);
    if (loop->getLoopDepth() > bundle::maxLoopDepth ||
        (!step && &phi != facts.counter && !geometric && !partner))
      return nodeOfChoices(phi);
    Index counter = nodes.leaf(Op::Counter, 64, loop->getLoopDepth() - 1);
    auto startOf = [&](PHINode &of) {
      return nodeOf(of.getIncomingValueForBlock(loop->getLoopPreheader()));
    };
    if (partner) {
      Index isOdd =
          nodes.compare(bundle::Predicate::Ne, nodes.binary(Op::And, counter, nodes.constant(1)),
                        nodes.constant(0));
      return nodes.make(Op::Select, bits, {isOdd, startOf(*partner), startOf(phi)});
    }
    if (geometric)
      return geometric->valueAt(nodes, nodeOf(geometric->start), counter);
    if (!step)
      return counter;
    return nodes.binary(Op::Add, startOf(phi),
                        nodes.binary(Op::Mul, nodes.resize(counter, bits, false), nodeOf(step)));
  }

  Index merged = none;
  for (auto [from, value] : zip(phi.blocks(), phi.incoming_values())) {
    // A loop's counter means nothing once the loop has ended.
    auto *definition = dyn_cast<Instruction>(value);
    const Loop *inner = definition ? loops.getLoopFor(definition->getParent()) : nullptr;
    if (inner && !inner->contains(block))
      return nodeOfChoices(phi);
    if (isa<PoisonValue>(value))
      continue;
    Index node = nodeOf(value);
    Index taken = merged == none ? none : conditionOfEdge(leaderOf(block), from, block);
    merged = taken == none ? node : nodes.make(Op::Select, bits, {taken, node, merged});
  }
  return merged == none ? nodes.unknown(bits) : merged;
}

Index Regions::nodeOfChoices(PHINode &phi) {
  // A choice may be computed from the variable itself, and is then unknown too.
  Index unknown = nodeByValue[&phi] = nodes.unknown(nodeBits(phi.getType()));
  if (!steering.contains(&phi) || !phi.getType()->isIntegerTy())
    return unknown;
  std::optional<Index> any =
      anyChoiceOf(phi, code, loops, [&](Value *value) { return nodeOf(value); });
  return any ? *chosen.insert(*any).first : unknown;
}

bool Regions::isChosen(Index node) const {
  return is_contained({Op::SExt, Op::ZExt}, nodes[node].op) ? isChosen(nodes[node].operands[0])
                                                            : chosen.contains(node);
}

Index Regions::nodeOfLoad(LoadInst &load) {
  unsigned bits = nodeBits(load.getType());
  Address address = MemoryAccess::of(&load)->address();
  if (!steering.contains(&load) || load.getType()->isFloatingPointTy() || bits % 8)
    return nodes.unknown(bits);
  if (!isDeviceRoot(address.root) && !rereads(&load))
    return nodes.unary(Op::Peek, bits,
                       nodes.binary(Op::Add, nodeOf(address.root), offsetOf(address)));

  auto *table = dyn_cast<GlobalVariable>(address.root);
  if (!table || load.getAlign() < bits / 8)
    return nodes.unknown(bits);
  std::int64_t least = INT64_MAX, most = INT64_MIN;
  const DataLayout &layout = load.getDataLayout();
  for (std::uint64_t at = 0; at + bits / 8 <= layout.getTypeAllocSize(table->getValueType());
       at += bits / 8)
    if (auto *entry = dyn_cast_or_null<ConstantInt>(ConstantFoldLoadFromConst(
            table->getInitializer(), load.getType(), APInt(64, at), layout))) {
      least = std::min(least, entry->getSExtValue());
      most = std::max(most, entry->getSExtValue());
    }
  return nodes.binary(Op::SMin,
                      nodes.binary(Op::SMax, nodes.unknown(bits), nodes.constant(least, bits)),
                      nodes.constant(most, bits));
}

Index Regions::offsetOf(const Address &address) {
  Index offset = nodes.constant(address.constant);
  for (const Address::Term &term : address.terms) {
    Index index = nodes.resize(nodeOf(term.index), 64, /*isSigned=*/true);
    if (term.length > 1 && nodes.traits(index).isOpaque && !isChosen(index))
      index = nodes.unary(Op::Within, 64, index, term.length);
    offset =
        nodes.binary(Op::Add, offset, nodes.binary(Op::Mul, index, nodes.constant(term.scale)));
  }
  return offset;
}

Index Regions::addRegion(RegionKind kind, Index parent, Index node) {
  code.kernel.regions.push_back({kind, parent, node});
  return code.kernel.regions.size() - 1;
}

Index Regions::regionOfLoop(const Loop &loop) {
  Index parent = loop.isOutermost() ? 0 : regionOf(loop.getLoopPreheader());
  std::optional<CountedLoop> counted = code.loops[loop.getHeader()].counted;
  if (loop.getLoopDepth() > bundle::maxLoopDepth)
    return addRegion(RegionKind::BoundedLoop, parent, nodes.unknown(64));
  if (!counted)
    return addRegion(RegionKind::BoundedLoop, parent,
                     mostGeometricTests(loop, nodes, [&](Value *value) { return nodeOf(value); }));
  Index trips = tripsNodeOf(*counted, nodes, [&](Value *value) { return nodeOf(value); });
  if (nodes.traits(trips).counters >> (loop.getLoopDepth() - 1))
    return addRegion(RegionKind::BoundedLoop, parent, nodes.unknown(64));
  if (counted->isExact) {
    bool isKnown = code.loops[loop.getHeader()].counter || !nodes.traits(trips).isOpaque;
    return addRegion(isKnown ? RegionKind::Loop : RegionKind::BoundedLoop, parent, trips);
  }
  // What precedes the test runs once more.
  return addRegion(RegionKind::BoundedLoop, parent,
                   nodes.binary(Op::Add, trips, nodes.constant(1)));
}

Index Regions::regionOf(BasicBlock *block) {
  if (auto found = regionByBlock.find(block); found != regionByBlock.end())
    return found->second;
  const Loop *loop = loops.getLoopFor(block);
  Index region = 0;
  if (loop && loop->getHeader() == block) {
    region = regionOfLoop(*loop);
    code.loops[block].region = region;
  } else if (loop) {
    BasicBlock *leader = leaderOf(block);
    region = regionOf(leader);
    bool isCounted =
        leader == loop->getHeader() && code.kernel.regions[region].kind == RegionKind::Loop;
    Value *formerTest = isCounted ? code.loops[leader].formerTest : nullptr;
    Index condition = formerTest ? nodeOf(formerTest) : conditionOf(block);
    if (condition != none && !(isCounted && loop->isOutermost()))
      region = addRegion(isCounted ? RegionKind::Fact : RegionKind::Guard, region, condition);
  }
  return regionByBlock[block] = region;
}

BasicBlock *Regions::leaderOf(BasicBlock *block) const {
  BasicBlock *leader = dominators[block]->getIDom()->getBlock();
  for (const Loop *loop; (loop = loops.getLoopFor(leader)) && !loop->contains(block);)
    leader = loop->getLoopPreheader();
  return leader;
}

bool Regions::alwaysFollows(BasicBlock *block, BasicBlock *leader) const {
  const Loop *loop = loops.getLoopFor(block);
  SmallSetVector<BasicBlock *, 16> reached;
  reached.insert(leader);
  for (std::size_t next = 0; next < reached.size(); ++next) {
    if (isa<ReturnInst>(reached[next]->getTerminator()))
      return false;
    for (BasicBlock *successor : successors(reached[next])) {
      if (successor == block || isDeadEnd(successor))
        continue;
      if (!dominators.properlyDominates(leader, successor) || (loop && !loop->contains(successor)))
        return false;
      reached.insert(successor);
    }
  }
  return true;
}

Index Regions::conditionOf(BasicBlock *block) {
  if (auto found = conditionByBlock.find(block); found != conditionByBlock.end())
    return found->second;
  BasicBlock *leader = leaderOf(block);
  Index condition = none;
  // A test whose other side fails is kept, for what it says about the values.
  if (block->getSinglePredecessor() == leader || !alwaysFollows(block, leader))
    for (BasicBlock *from : predecessors(block)) {
      Index edge = conditionOfEdge(leader, from, block);
      if (edge == none) {
        condition = none;
        break;
      }
      condition = condition == none ? edge : nodes.binary(Op::Or, condition, edge);
    }
  return conditionByBlock[block] = condition;
}

Index Regions::conditionOfEdge(BasicBlock *leader, BasicBlock *from, BasicBlock *to) {
  if (const Loop *loop = loops.getLoopFor(from); loop && !loop->contains(to))
    return nodes.unknown(1);
  Index condition = none;
  auto *branch = cast<BranchInst>(from->getTerminator());
  if (branch->isConditional() && branch->getSuccessor(0) != branch->getSuccessor(1)) {
    condition = nodeOf(branch->getCondition());
    if (branch->getSuccessor(1) == to)
      condition = nodes.binary(Op::Xor, condition, nodes.constant(-1, 1));
  }
  for (; from != leader; from = leaderOf(from))
    if (Index outer = conditionOf(from); outer != none)
      condition = condition == none ? outer : nodes.binary(Op::And, outer, condition);
  return condition;
}

} // namespace tornado
