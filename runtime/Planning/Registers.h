// NVIDIA's compiler gives a work-item few registers, so that a unit can hold many. A kernel that
// lives on having many loads under way then waits for them in turn, unless it is offered more.
#ifndef TORNADO_RUNTIME_PLANNING_REGISTERS_H
#define TORNADO_RUNTIME_PLANNING_REGISTERS_H

#include "Planning/Plan.h"

namespace tornado::runtime {

/// For each work-item, or 0 to leave that to the compiler.
unsigned registersToOffer(const Plan &plan);

} // namespace tornado::runtime

#endif
