#ifndef TORNADO_LIB_TRANSFORMS_STATEORDER_H
#define TORNADO_LIB_TRANSFORMS_STATEORDER_H

#include "Order.h"

namespace tornado {

/// A field of the state that accumulates reals.
struct RealField {
  unsigned field;
  Accumulation accumulation;
  /// For a key: the comparisons that decide its followers, and whether the loop does not have it
  /// as a variable.
  std::vector<llvm::CmpInst::Predicate> followed{};
  bool isDerived = false;
};

struct StateExtender {
  /// Makes a phi of the marked loop a field, and returns its number.
  std::function<unsigned(llvm::PHINode &, StateField)> addField;
  std::function<llvm::Value *()> currentStamp;
};

/// Adds what it takes for these to have their sequential results, rounding apart.
void keepSequentialResults(LoopCode &code, llvm::ArrayRef<RealField> fields,
                           const StateExtender &extender);

} // namespace tornado

#endif
