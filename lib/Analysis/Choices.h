// Variables that only ever take one of a few values and keep it, such as the place of the nearest
// object so far.
#ifndef TORNADO_LIB_ANALYSIS_CHOICES_H
#define TORNADO_LIB_ANALYSIS_CHOICES_H

#include "tornado/Analysis/LoopCode.h"

#include <llvm/Analysis/LoopInfo.h>

namespace tornado {

/// The count of a counted loop.
Index tripsNodeOf(const CountedLoop &counted, Expressions &nodes,
                  llvm::function_ref<Index(llvm::Value *)> nodeOf);

/// Any of the values that may have been assigned to the variable, in any step of the loops that
/// carry it. Nothing if one of those is not known before the launch.
std::optional<Index> anyChoiceOf(llvm::PHINode &variable, LoopCode &code,
                                 const llvm::LoopInfo &loops,
                                 llvm::function_ref<Index(llvm::Value *)> nodeOf);

} // namespace tornado

#endif
