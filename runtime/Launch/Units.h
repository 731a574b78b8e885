// The bundles of the program's translation units, read at first use and kept for ever.
#ifndef TORNADO_RUNTIME_LAUNCH_UNITS_H
#define TORNADO_RUNTIME_LAUNCH_UNITS_H

#include "Launch/Reals.h"
#include "Placement/Placement.h"

namespace tornado::runtime {

struct LoadedLoop {
  LoadedLoop(const bundle::Loop &loop, tornado_unit &unit);

  bool isAt(const tornado_unit &owner, unsigned site) const {
    return &owner == &unit && site == model.loop.site;
  }

  LoopModel model;
  tornado_unit &unit;
  /// Counts the process's loops from 0.
  const std::size_t number;

  const RealsUse reals;
  LoopPlacement placement;
  std::atomic<bool> hasWarned = false;
};

/// These give null for an instance that the compiler did not see, and for a damaged bundle.
LoadedLoop *findLoop(tornado_unit &unit, unsigned site, std::uint64_t instance);
const bundle::GuardedFunction *findFunction(tornado_unit &unit, unsigned number,
                                            std::uint64_t instance);

} // namespace tornado::runtime

#endif
