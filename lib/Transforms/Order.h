// The order of an accumulation of reals shows in more than its rounding: in which NaN or which zero
// an extreme keeps, and in whether a sum or a product leaves the range of its type on the way.
// Mirrors are further accumulations that run beside one, and tell whether that has happened.
#ifndef TORNADO_LIB_TRANSFORMS_ORDER_H
#define TORNADO_LIB_TRANSFORMS_ORDER_H

#include "Passes.h"

#include "tornado/Analysis/Accumulation.h"

namespace tornado {

/// What a minimum or a maximum of reals does where comparisons give no order.
struct Extreme {
  /// Whether a candidate that is NaN may be taken, as in `best > x ? best : x`. All earlier
  /// ones are then forgotten.
  bool takesNaN = false;
  /// Whether a candidate may be -0, so that it matters which of two equal values stays.
  bool ordersZeros = false;
  /// Whether its comparisons differ among themselves in these matters, or ask if the best is NaN.
  bool isIrregular = false;

  bool showsOrder() const { return takesNaN || ordersZeros || isIrregular; }
};

/// `followed` has the comparisons that decide other variables.
Extreme describeExtreme(llvm::ArrayRef<Improvement> improvements,
                        llvm::ArrayRef<llvm::CmpInst::Predicate> followed = {});

/// Whether an improvement meets values with which the order could show. This precedes its taker.
llvm::Value *emitOrderTest(const Improvement &improvement, bundle::Operator op, Extreme extreme);

/// False if the host's flags let it assume that there are no infinities.
bool mindsOverflow(const llvm::Function &function);

// These are for an accumulation that starts at a phi, and return the mirror's.

/// It is 0 at first, and becomes `mark` whenever the extreme takes a candidate, or one that is NaN.
llvm::PHINode *mirrorTaking(const Accumulation &extreme, llvm::Value *mark, bool onlyNaNs);
/// See `StateField::Role`.
llvm::PHINode *mirrorScaled(const Accumulation &sum, llvm::Value *first);
llvm::PHINode *mirrorGrowth(const Accumulation &product, llvm::Value *first);
llvm::PHINode *mirrorDecay(const Accumulation &product, llvm::Value *first);

/// Scales up or down as a scaled sum of `type` does.
llvm::Value *emitScaling(llvm::IRBuilder<> &builder, llvm::Value *value, llvm::Type *type,
                         bool isUp = false);
/// What a factor adds to a product's growth, and to its decay.
llvm::Value *emitGrowth(llvm::IRBuilder<> &builder, llvm::Value *factor);
llvm::Value *emitDecay(llvm::IRBuilder<> &builder, llvm::Value *factor);

/// Has a copy of the loop give up where atomic updates of an extreme could show their order.
void checkSharedExtremes(const LoopCode &code, llvm::Function &copy);

} // namespace tornado

#endif
