// The one place that says whether a launch may use a variant. The choosers ask it, and themselves
// weigh only speed.
#ifndef TORNADO_RUNTIME_PLANNING_LEGALITY_H
#define TORNADO_RUNTIME_PLANNING_LEGALITY_H

#include "tornado/Bundle/Bundle.h"

namespace tornado::runtime {

struct Plan;
using VariantKind = bundle::Variant::Kind;

/// Null unless the compiler has made one for so many dimensions.
const bundle::Variant *findVariant(const bundle::Kernel &kernel, VariantKind kind,
                                   std::size_t depth);

/// Whether the kernel has such a variant, and its preconditions hold for this plan.
bool isLegal(const Plan &plan, VariantKind kind);

} // namespace tornado::runtime

#endif
