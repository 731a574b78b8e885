#include "Choices.h"

#include "tornado/Analysis/Uses.h"

#include <llvm/ADT/SetVector.h>
#include <llvm/IR/Instructions.h>

using namespace llvm;

namespace tornado {
namespace {

/// A launch evaluates each of them.
constexpr unsigned mostChoices = 8;

class Choices {
public:
  Choices(LoopCode &code, const LoopInfo &loops, function_ref<Index(Value *)> nodeOf)
      : code(code), nodes(code.nodes), loops(loops), nodeOf(nodeOf) {}

  std::optional<Index> anyOf(PHINode &variable) {
    collect(variable);
    if (!around || assignments.size() > mostChoices)
      return std::nullopt;
    std::optional<Index> any;
    for (const Use *assignment : assignments) {
      std::optional<Index> value = inAnyStep(nodeOf(assignment->get()), *assignment);
      if (!value)
        return std::nullopt;
      any =
          any ? nodes.make(Op::Select, nodes[*any].bits, {nodes.unknown(1), *value, *any}) : *value;
    }
    return any;
  }

private:
  bool passesValueOn(Value *value) const {
    auto *phi = dyn_cast<PHINode>(value);
    auto facts = phi ? code.loops.find(phi->getParent()) : code.loops.end();
    if (facts == code.loops.end())
      return isa<PHINode, SelectInst>(value);
    return phi != facts->second.counter && !facts->second.steps.contains(phi);
  }

  void collect(PHINode &variable) {
    around = loops.getLoopFor(variable.getParent());
    SetVector<Instruction *> holders;
    holders.insert(&variable);
    for (std::size_t next = 0; next < holders.size(); ++next) {
      Instruction *holder = holders[next];
      while (around && (!around->contains(holder) ||
                        (isa<PHINode>(holder) && holder->getParent() == around->getHeader())))
        around = around->getParentLoop();
      for (const Use &use : drop_begin(holder->operands(), isa<SelectInst>(holder)))
        if (passesValueOn(use))
          holders.insert(cast<Instruction>(use));
        else if (!isa<PoisonValue>(use))
          assignments.push_back(&use);
    }
  }

  /// With an unknown step for each loop that may have gone on since the assignment.
  std::optional<Index> inAnyStep(Index index, const Use &assignment) {
    if (nodes.traits(index).isOpaque)
      return std::nullopt;
    if (nodes.traits(index).counters >> steadyLevelsOf(assignment) == 0)
      return index;
    if (auto known = rewritten.find({index, &assignment}); known != rewritten.end())
      return known->second;
    bundle::Node node = nodes[index];
    std::optional<Index> result;
    if (node.op == Op::Counter) {
      result = anyStep(node.immediate, assignment);
    } else {
      for (Index &operand : MutableArrayRef(node.operands).take_front(operandCount(node.op)))
        if (std::optional<Index> own = inAnyStep(operand, assignment))
          operand = *own;
        else
          return std::nullopt;
      result = nodes.make(node.op, node.bits, node.operands, node.immediate);
    }
    return rewritten[{index, &assignment}] = result;
  }

  const Loop *loopOf(const Use &assignment) const {
    auto *value = dyn_cast<Instruction>(assignment.get());
    return value ? loops.getLoopFor(value->getParent()) : nullptr;
  }

  /// How many of the loops around the assigned value are still in the same step.
  unsigned steadyLevelsOf(const Use &assignment) const {
    const Loop *loop = loopOf(assignment);
    while (loop && !loop->contains(around))
      loop = loop->getParentLoop();
    return loop ? loop->getLoopDepth() : 0;
  }

  std::optional<Index> anyStep(unsigned level, const Use &assignment) {
    const Loop *loop = loopOf(assignment);
    while (loop && loop->getLoopDepth() > level + 1)
      loop = loop->getParentLoop();
    if (!loop || loop->getLoopDepth() != level + 1)
      return std::nullopt;
    const LoopFacts facts = code.loops.lookup(loop->getHeader());
    Index trips = facts.counted ? tripsNodeOf(*facts.counted, nodes, nodeOf) : nodes.unknown(64);
    std::optional<Index> last =
        nodes.traits(trips).counters >> level ? std::nullopt : inAnyStep(trips, assignment);
    if (!last)
      return std::nullopt;
    // What precedes the test runs once more.
    BasicBlock *block = pointOf(assignment)->getParent();
    if (facts.counter && loop->contains(block) && block != loop->getHeader())
      last = nodes.binary(Op::Add, *last, nodes.constant(-1));
    return nodes.binary(Op::SMax, nodes.binary(Op::SMin, nodes.unknown(64), *last),
                        nodes.constant(0));
  }

  LoopCode &code;
  Expressions &nodes;
  const LoopInfo &loops;
  function_ref<Index(Value *)> nodeOf;
  /// The innermost loop in one step of which the variable gets its value and keeps it.
  const Loop *around = nullptr;
  SmallVector<const Use *> assignments;
  DenseMap<std::pair<Index, const Use *>, std::optional<Index>> rewritten;
};

} // namespace

Index tripsNodeOf(const CountedLoop &counted, Expressions &nodes,
                  function_ref<Index(Value *)> nodeOf) {
  return nodes.make(Op::Trips, 64,
                    {nodeOf(counted.start), nodeOf(counted.bound), nodeOf(counted.step)},
                    counted.test.pack());
}

std::optional<Index> anyChoiceOf(PHINode &variable, LoopCode &code, const LoopInfo &loops,
                                 function_ref<Index(Value *)> nodeOf) {
  return Choices(code, loops, nodeOf).anyOf(variable);
}

} // namespace tornado
