#ifndef TORNADO_RUNTIME_LAUNCH_RUN_H
#define TORNADO_RUNTIME_LAUNCH_RUN_H

#include "Launch/FootprintFinder.h"
#include "Launch/HostRuns.h"
#include "Launch/QuietStreak.h"
#include "Launch/Request.h"
#include "Support/Overhead.h"

namespace tornado::runtime {

/// What a thread keeps from one launch to the next.
struct LaunchState {
  Uniforms uniforms;
  std::vector<std::int64_t> key;
  HostRuns hostRuns;
  QuietStreak quiet;
};

/// One run of a loop: what the steps of its launch share.
struct Run {
  Run(LaunchState &thread, Workspace &workspace, Site &site, const LaunchRequest &request);

  bool isInTask() const { return request.scope && !request.scope->task.empty(); }
  /// Whether the bytes can stay on a device after the loop.
  bool mayStay(ByteRange bytes) const {
    return request.guardedCaller && request.guardedCaller->covers(bytes);
  }
  /// Whether it has relayed results, and they can.
  bool relaysMayStay();

  /// The site's device. Throws Fallback if it has none that suits the loop.
  Device &device();
  Queue &queueOn(Device &chosen);

  /// These follow a run on a device. The second gives the host what cannot stay there.
  void noteDeviceRun(const DeviceInfo &info, const Footprint *footprint = nullptr);
  void release(const Plan &plan, bool letsDataStay = true);

  Overhead overhead;
  LaunchState &thread;
  Uniforms &uniforms;
  Workspace &workspace;
  Residency &residency;
  const LaunchRequest &request;
  const LoopModel &model;
  const bundle::Loop &loop;
  Site &site;
  Cause cause;
  FootprintFinder finder;
  /// Only under `auto`.
  std::optional<Placement> placement;
  std::uint64_t trips = 0;
};

/// Whether each run on the host has to be reported.
bool areHostRunsObserved();

} // namespace tornado::runtime

#endif
