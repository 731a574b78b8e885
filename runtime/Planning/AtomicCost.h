// A core takes far longer for an atomic update than the plain loop does for its own.
#ifndef TORNADO_RUNTIME_PLANNING_ATOMICCOST_H
#define TORNADO_RUNTIME_PLANNING_ATOMICCOST_H

#include "Planning/Plan.h"

namespace tornado::runtime {

/// The factor by which the updates that the plan has made atomic lengthen a processor's work.
double slowdownByAtomics(const Plan &plan);

} // namespace tornado::runtime

#endif
