// The runs before the search, which find the right results and the loops that matter.
#ifndef TORNADO_TOOLS_TUNE_SURVEY_H
#define TORNADO_TOOLS_TUNE_SURVEY_H

#include "Progress.h"
#include "Runner.h"
#include "State.h"
#include "Tune.h"

namespace tornado::tune {

/// The state to start from, but for its conditions. Throws driver::Error if no search is possible.
State survey(const Request &request, const Machine &machine, Runner &runner, Progress &progress);

} // namespace tornado::tune

#endif
