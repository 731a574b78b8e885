#ifndef TORNADO_RUNTIME_PLANNING_VARIANTS_H
#define TORNADO_RUNTIME_PLANNING_VARIANTS_H

#include "Planning/Legality.h"
#include "Planning/Plan.h"

namespace tornado::runtime {

/// The one that the user has asked for, if it is legal.
std::optional<VariantKind> forcedVariant(const Plan &plan);

/// Gives the plan's geometry the kernel's variant that is right for its footprint, and fastest.
void chooseVariant(Plan &plan);

/// The kind of variant that runs the plan's geometry.
VariantKind variantKindOf(const Plan &plan);

} // namespace tornado::runtime

#endif
