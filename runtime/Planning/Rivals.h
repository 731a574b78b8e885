// A device updates its own copy of an atomic object, so nobody else may update it meanwhile.
#ifndef TORNADO_RUNTIME_PLANNING_RIVALS_H
#define TORNADO_RUNTIME_PLANNING_RIVALS_H

#include "Footprint/Footprint.h"

namespace tornado::runtime {

/// These throw Fallback if another thread, or another process, may share the loop's atomic objects.
void refuseRivalThreads(const bundle::Loop &loop);
void refuseRivalProcesses(const Footprint &footprint, Evaluator &evaluator);

} // namespace tornado::runtime

#endif
