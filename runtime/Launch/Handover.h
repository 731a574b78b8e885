#ifndef TORNADO_RUNTIME_LAUNCH_HANDOVER_H
#define TORNADO_RUNTIME_LAUNCH_HANDOVER_H

#include "Launch/FootprintFinder.h"
#include "Launch/Workspace.h"

namespace tornado::runtime {

/// Gives the host the data that it needs to run a loop itself.
struct Handover {
  /// The variables that the loop assigns.
  void results() const;
  /// Only the footprint if the host's loop is sure to keep within it, and otherwise all.
  void asLittleAsIsSafe() const;
  void all() const;

  Workspace &workspace;
  Uniforms &uniforms;
  FootprintFinder &finder;
  Cause cause;
  /// Whether the loop has a kernel and iterations.
  bool hasFootprint;

private:
  bool footprint() const;
  void leftovers() const;
};

/// What an ended task schedule has left on a device may be dead, so a flush passes over it. A loop
/// that is about to use such data in the host's memory must ask for it.
void recallLeftovers(const Footprint &footprint, Residency &residency, const Cause &cause);

} // namespace tornado::runtime

#endif
