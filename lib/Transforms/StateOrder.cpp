// Work-items take the iterations in turns, so their states cannot be combined in the loop's order.
// Each kind of accumulation has its own way round that, which costs little for ordinary values.
#include "StateOrder.h"

#include <llvm/Transforms/Utils/BasicBlockUtils.h>

using namespace llvm;

namespace tornado {
namespace {

bool updatesInPlace(Function &function) {
  SmallPtrSet<Value *, 8> read, written;
  for (const MemoryAccess &access : MemoryAccess::allIn(function))
    if (Value *root = access.address().root; !isDeviceRoot(root)) {
      if (access.writes())
        written.insert(root);
      if (!isa<StoreInst>(access.instruction))
        read.insert(root);
    }
  return any_of(written, [&](Value *root) { return read.contains(root); });
}

class OrderKeeper {
public:
  using Kind = StateField::Kind;
  using Role = StateField::Role;

  OrderKeeper(LoopCode &code, const StateExtender &extender) : code(code), extender(extender) {}

  void run(ArrayRef<RealField> fields) {
    // A second pass costs nothing until it is needed, unless the loop's inputs have to be saved for
    // it, or the host would wait only to learn that it is not. More scaled sums than these would
    // make the state too wide for lanes.
    constexpr std::ptrdiff_t mostScaledSums = 4;
    bool relays =
        any_of(code.cells, [&](const Cell &cell) { return code.isRelayed(cell.address); });
    bool scalesSums = (relays || updatesInPlace(code.function)) &&
                      count_if(fields, [](const RealField &real) {
                        return real.accumulation.op == bundle::Operator::Add;
                      }) <= mostScaledSums;
    for (const RealField &real : fields)
      if (isIdempotent(real.accumulation.op))
        keepExtreme(real);
      else if (mindsOverflow(code.function))
        keepRange(real, scalesSums);
    for (auto [test, place] : failures)
      failAt(SplitBlockAndInsertIfThen(test, place, /*Unreachable=*/true), bundle::Fault::Order);
  }

private:
  unsigned addMirror(const RealField &real, PHINode *mirror, Kind kind, Role role) {
    unsigned field = extender.addField(*mirror, {.kind = kind,
                                                 .op = real.accumulation.op,
                                                 .name = {},
                                                 .role = role,
                                                 .subject = real.field});
    code.state[field].name = kind == Kind::Stamp ? "stamp" : code.state[real.field].name;
    mirror->setName(code.state[field].name);
    return field;
  }

  void keepRange(const RealField &real, bool scalesSums) {
    const Accumulation &accumulation = real.accumulation;
    Type *type = code.state[real.field].type;
    if (accumulation.op == bundle::Operator::Mul) {
      Value *one = ConstantFP::get(type, 1);
      addMirror(real, mirrorGrowth(accumulation, one), Kind::Reduction, Role::Growth);
      addMirror(real, mirrorDecay(accumulation, one), Kind::Reduction, Role::Decay);
    } else if (scalesSums) {
      addMirror(real, mirrorScaled(accumulation, ConstantFP::getZero(type)), Kind::Reduction,
                Role::ScaledSum);
    } else {
      code.state[real.field].isRescaled = true;
    }
  }

  /// Stamps settle the ties. After a NaN, a second pass leaves out what came before the last one.
  void keepExtreme(const RealField &real) {
    const Accumulation &accumulation = real.accumulation;
    Extreme extreme = describeExtreme(accumulation.improvements, real.followed);
    if (extreme.isIrregular || (extreme.takesNaN && real.isDerived)) {
      for (const Improvement &improvement : accumulation.improvements)
        failures.emplace_back(emitOrderTest(improvement, accumulation.op, extreme),
                              improvement.taker);
      return;
    }
    if (extreme.showsOrder() && code.state[real.field].kind != Kind::Key) {
      unsigned stamp =
          addMirror(real, mirrorTaking(accumulation, extender.currentStamp(), /*onlyNaNs=*/false),
                    Kind::Stamp, Role::None);
      StateField &key = code.state[real.field];
      key.kind = Kind::Key;
      key.stamp = stamp;
      key.isStrict = CmpInst::isStrictPredicate(*accumulation.improvements[0].predicate);
    }
    if (extreme.takesNaN)
      addMirror(real, mirrorTaking(accumulation, extender.currentStamp(), /*onlyNaNs=*/true),
                Kind::Stamp, Role::LastNaN);
  }

  LoopCode &code;
  const StateExtender &extender;
  SmallVector<std::pair<Value *, Instruction *>> failures;
};

} // namespace

void keepSequentialResults(LoopCode &code, ArrayRef<RealField> fields,
                           const StateExtender &extender) {
  OrderKeeper(code, extender).run(fields);
}

} // namespace tornado
