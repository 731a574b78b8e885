// The bundles of the program's translation units, read at first use and kept for ever.
#ifndef TORNADO_RUNTIME_LAUNCH_UNITS_H
#define TORNADO_RUNTIME_LAUNCH_UNITS_H

#include "Launch/Placement.h"

namespace tornado::runtime {

struct LoadedLoop {
  LoadedLoop(const bundle::Loop &loop, tornado_unit &unit) : model(loop), unit(unit) {}

  LoopModel model;
  tornado_unit &unit;

  Placement placement;
  std::atomic<bool> hasWarned = false;
};

/// These give null for an instance that the compiler did not see, and for a damaged bundle.
LoadedLoop *findLoop(tornado_unit &unit, unsigned site, std::uint64_t instance);
const bundle::GuardedFunction *findFunction(tornado_unit &unit, unsigned number,
                                            std::uint64_t instance);

} // namespace tornado::runtime

#endif
