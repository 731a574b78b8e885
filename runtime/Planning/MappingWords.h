#ifndef TORNADO_RUNTIME_PLANNING_MAPPINGWORDS_H
#define TORNADO_RUNTIME_PLANNING_MAPPINGWORDS_H

#include "Planning/Plan.h"

namespace tornado::runtime {

/// Says for the log what the plan's work-items do.
std::string describeMapping(const Plan &plan);

} // namespace tornado::runtime

#endif
