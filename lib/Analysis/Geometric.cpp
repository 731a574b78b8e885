#include "Geometric.h"

#include <llvm/IR/Instructions.h>
#include <llvm/IR/PatternMatch.h>

using namespace llvm;
using namespace llvm::PatternMatch;

namespace tornado {

/// No one shift goes further, so that each is defined in 64 bits.
constexpr std::int64_t longestShift = 32;

std::optional<Geometric> Geometric::of(PHINode &phi, const Loop &loop) {
  Value *start = phi.getIncomingValueForBlock(loop.getLoopPreheader());
  auto *next = dyn_cast<BinaryOperator>(phi.getIncomingValueForBlock(loop.getLoopLatch()));
  const APInt *amount = nullptr;
  if (!next || !match(next, m_BinOp(m_Specific(&phi), m_APInt(amount))) ||
      !amount->isStrictlyPositive())
    return std::nullopt;
  if (next->getOpcode() == Instruction::SDiv && amount->isPowerOf2() && !amount->isOne())
    return Geometric{start, Op::SDiv, amount->logBase2()};
  if (!next->isShift() || amount->uge(longestShift))
    return std::nullopt;
  return Geometric{start,
                   next->getOpcode() == Instruction::Shl    ? Op::Shl
                   : next->getOpcode() == Instruction::AShr ? Op::AShr
                                                            : Op::LShr,
                   unsigned(amount->getZExtValue())};
}

Index Geometric::valueAt(Expressions &nodes, Index first, Index iteration) const {
  unsigned bits = nodes[first].bits;
  Index total = nodes.binary(Op::Mul, nodes.binary(Op::SMin, iteration, nodes.constant(bits)),
                             nodes.constant(shift));
  Index value = nodes.resize(first, 64, /*isSigned=*/op != Op::LShr);
  for (std::int64_t done = 0; done < bits; done += longestShift) {
    Index rest = nodes.binary(Op::SMax, nodes.binary(Op::Sub, total, nodes.constant(done)),
                              nodes.constant(0));
    Index amount = nodes.binary(Op::SMin, rest, nodes.constant(longestShift));
    value = nodes.binary(
        op, value, op == Op::SDiv ? nodes.binary(Op::Shl, nodes.constant(1), amount) : amount);
  }
  return nodes.resize(value, bits, /*isSigned=*/false);
}

Index mostGeometricTests(const Loop &loop, Expressions &nodes,
                         function_ref<Index(Value *)> nodeOf) {
  BasicBlock *header = loop.getHeader();
  auto *branch = cast<BranchInst>(header->getTerminator());
  auto *test = loop.isLoopExiting(header) ? dyn_cast<ICmpInst>(branch->getCondition()) : nullptr;
  for (unsigned side = 0; test && side < 2; ++side) {
    auto *phi = dyn_cast<PHINode>(test->getOperand(side));
    std::optional<Geometric> counter =
        phi && phi->getParent() == header ? Geometric::of(*phi, loop) : std::nullopt;
    if (!counter || !loop.isLoopInvariant(test->getOperand(1 - side)))
      continue;
    CmpInst::Predicate goesOn = side ? test->getSwappedPredicate() : test->getPredicate();
    if (!loop.contains(branch->getSuccessor(0)))
      goesOn = CmpInst::getInversePredicate(goesOn);
    // The first test that fails is the last, and the runtime takes this many for no limit.
    Index tests = nodes.constant(std::int64_t(1) << 62);
    for (std::int64_t iteration = longestShift / counter->shift; iteration >= 0; --iteration)
      tests = nodes.make(
          Op::Select, 64,
          {nodes.compare(predicateOf(goesOn),
                         counter->valueAt(nodes, nodeOf(counter->start), nodes.constant(iteration)),
                         nodeOf(test->getOperand(1 - side))),
           tests, nodes.constant(iteration + 1)});
    return tests;
  }
  return nodes.unknown(64);
}

} // namespace tornado
