// A subscript such as `i << stage` has a range far wider than it reaches, since `i` is large only
// when the stage is small. The stages are few, so each can have a look of its own.
#ifndef TORNADO_RUNTIME_FOOTPRINT_NARROWING_H
#define TORNADO_RUNTIME_FOOTPRINT_NARROWING_H

#include "Footprint/Footprint.h"

namespace tornado::runtime {

/// For a loop that the evaluator has entered, and whose accesses have their shapes.
void narrowStepByStep(Footprint &footprint, Evaluator &evaluator, Index loop);

} // namespace tornado::runtime

#endif
