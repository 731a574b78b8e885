// Tells whether a contraction is a matrix product that a library could do. Each of its parts is
// multiplied out, so neither the order of the factors nor the place of a scaling matters.
#include "Passes.h"

using namespace llvm;

namespace tornado {
namespace {

/// A value that all points share, times loads and perhaps the carried sum.
struct Term {
  Index factor;
  /// Accesses, and `sumSoFar`.
  SmallVector<Index, 2> operands;
};
using Terms = SmallVector<Term, 2>;

constexpr Index sumSoFar = bundle::none;

class ProductFinder {
public:
  ProductFinder(LoopCode &code, const TileParts &parts)
      : code(code), nodes(code.nodes), tiled(code.kernel.tiled), parts(parts),
        type(parts.slots[0]) {}

  std::optional<bundle::MatrixProduct> run() {
    StoreInst *store = onlyStore();
    if (!store || tiled.rowLevels > 1 || tiled.steps.size() > 1 ||
        !(type->isFloatTy() || type->isDoubleTy()) || store->getValueOperand()->getType() != type ||
        parts.slots.size() != 1 + parts.inputs.size())
      return std::nullopt;
    Terms start = expand(outputOf(*parts.start)), step = expand(outputOf(*parts.step)),
          end = expand(store->getValueOperand());
    Index kept = takeSum(step), scale = takeSum(end);
    if (hasFailed || kept != constant(1) || scale == bundle::none || step.size() != 1 ||
        step[0].operands.size() != 2)
      return std::nullopt;

    bundle::MatrixProduct product;
    product.alpha = times(scale, step[0].factor);
    for (Index access : step[0].operands)
      for (const bundle::TiledVariant::Input &input : tiled.inputs)
        if (input.access == access && access != bundle::none)
          (input.isColumn ? product.right : product.left) = access;
    if (product.left == bundle::none || product.right == bundle::none)
      return std::nullopt;

    // What remains can only be the result's old value, taken in at the start or at the end.
    for (Term &term : start)
      end.push_back({times(scale, term.factor), term.operands});
    if (end.size() > 1 || (!end.empty() && !isOldValue(end[0], *store)))
      return std::nullopt;
    product.beta = end.empty() ? bundle::none : end[0].factor;
    return product;
  }

private:
  StoreInst *onlyStore() const {
    SmallVector<StoreInst *, 1> stores;
    for (Instruction &instruction : instructions(parts.end))
      if (instruction.isTerminator() && instruction.getNumSuccessors() > 1)
        return nullptr;
      else if (auto *store = dyn_cast<StoreInst>(&instruction))
        stores.push_back(store);
    return stores.size() == 1 ? stores[0] : nullptr;
  }

  static Value *outputOf(Function &part) {
    return part.getEntryBlock().getTerminator()->getPrevNode()->getOperand(1);
  }

  bool isOldValue(const Term &term, const StoreInst &store) const {
    const std::vector<bundle::Access> &accesses = code.kernel.accesses;
    return term.operands.size() == 1 && term.operands[0] != sumSoFar &&
           accesses[term.operands[0]].array == accesses[*tagOf(&store, Tag::Access)].array;
  }

  /// Removes the term that is the carried sum, and gives its factor.
  static Index takeSum(Terms &terms) {
    auto *found = find_if(terms, [](const Term &term) {
      return term.operands.size() == 1 && term.operands[0] == sumSoFar;
    });
    if (found == terms.end())
      return bundle::none;
    Index factor = found->factor;
    terms.erase(found);
    return factor;
  }

  Index constant(double value) { return *nodes.translateLeaf(*ConstantFP::get(type, value)); }

  Index times(Index a, Index b) {
    Index node = a == constant(1) ? b : b == constant(1) ? a : nodes.binary(Op::FMul, a, b);
    hasFailed |= !nodes.traits(node).isUniform();
    return node;
  }

  Terms multiply(const Terms &left, const Terms &right) {
    Terms terms;
    for (const Term &a : left)
      for (const Term &b : right)
        append_range(terms.emplace_back(Term{times(a.factor, b.factor), a.operands}).operands,
                     b.operands);
    return terms;
  }

  Terms negated(const Terms &terms) { return multiply(terms, {{constant(-1), {}}}); }

  Terms fail() {
    hasFailed = true;
    return {};
  }

  Terms expand(Value *value) {
    constexpr unsigned mostValues = 32;
    if (++valuesSeen > mostValues)
      return fail();
    if (auto *number = dyn_cast<ConstantFP>(value); number && number->isZero())
      return {};
    if (std::optional<Index> node = code.uniformNode(value))
      return {{*node, {}}};
    if (isPseudo(value, Pseudo::Input))
      return constantArgument(value) ? expand(outputOf(*parts.inputs[constantArgument(value) - 1]))
                                     : Terms{{constant(1), {sumSoFar}}};
    auto *instruction = dyn_cast<Instruction>(value);
    return instruction ? expand(*instruction) : fail();
  }

  Terms expand(Instruction &instruction) {
    auto operand = [&](unsigned index) {
      // Zero times a NaN is not nothing.
      Terms terms = expand(instruction.getOperand(index));
      return terms.empty() && instruction.getOpcode() == Instruction::FMul ? fail() : terms;
    };
    switch (instruction.getOpcode()) {
    case Instruction::Load:
      if (std::optional<Index> access = tagOf(&instruction, Tag::Access))
        return {{constant(1), {*access}}};
      return fail();
    case Instruction::FNeg:
      return negated(operand(0));
    case Instruction::FAdd:
    case Instruction::FSub: {
      Terms sum = operand(0), other = operand(1);
      sum.append(instruction.getOpcode() == Instruction::FSub ? negated(other) : other);
      return sum;
    }
    case Instruction::FMul: {
      Terms left = operand(0);
      return multiply(left, operand(1));
    }
    case Instruction::FDiv:
      if (std::optional<Index> divisor = code.uniformNode(instruction.getOperand(1))) {
        Index inverse = nodes.binary(Op::FDiv, constant(1), *divisor);
        Terms terms = operand(0);
        return terms.empty() ? fail() : multiply(terms, {{inverse, {}}});
      }
      return fail();
    default:
      return fail();
    }
  }

  LoopCode &code;
  Expressions &nodes;
  const bundle::TiledVariant &tiled;
  const TileParts &parts;
  Type *type;
  unsigned valuesSeen = 0;
  bool hasFailed = false;
};

} // namespace

void findProduct(LoopCode &code, const TileParts &parts) {
  code.kernel.product = ProductFinder(code, parts).run().value_or(bundle::MatrixProduct());
}

} // namespace tornado
