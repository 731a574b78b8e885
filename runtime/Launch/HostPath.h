// Leaves a run to the host: gives that the data, and reports why.
#ifndef TORNADO_RUNTIME_LAUNCH_HOSTPATH_H
#define TORNADO_RUNTIME_LAUNCH_HOSTPATH_H

#include "Launch/Run.h"

namespace tornado::runtime {

/// A run that stays on the host although nothing has gone wrong.
struct Stay {
  /// What the host gets back.
  enum class Needs : std::uint8_t { Nothing, Results, Footprint, All };
  Needs needs;
  /// Empty if it does not count as a run of the loop.
  std::string reason{};
};

/// These return what the launch does, which is true only for a dry run that skips the loop.
bool stayOnHost(Run &run, const Stay &stay);
bool stayAsPlaced(Run &run);
bool fallBack(Run &run, const Fallback &fallback);

} // namespace tornado::runtime

#endif
