#include "Launch/HostPath.h"

#include "Launch/Handover.h"
#include "Support/Messages.h"

namespace tornado::runtime {
namespace {

constexpr const char *hostRunsIt = "the host runs the loop";

Handover handoverOf(Run &run) {
  return {run.workspace, run.uniforms, run.finder, run.cause.because(hostRunsIt), run.trips > 0};
}

/// A fusion's own loops come next, and see to their data and their reports themselves.
bool isFusion(const Run &run) { return run.loop.origin == bundle::Origin::Fused; }

bool reportHostRun(Run &run, std::string_view reason) {
  recordHostRun(run.site.account, reason);
  if (run.site.account.loop && !run.request.dryRun)
    run.thread.hostRuns.await(run.request.loop).profiled = {run.site.account, secondsNow()};
  if (settings().logFallback)
    logLine(describe(run.loop) + " runs on the host: " + std::string(reason));
  if (settings().logPlan)
    logStep("run " + describe(run.loop) + " on the host");
  return run.request.dryRun != nullptr;
}

bool giveWay(Run &run, std::string_view reason) {
  if (isFusion(run))
    return false;
  if (!run.residency.empty())
    handoverOf(run).asLittleAsIsSafe();
  return !reason.empty() && reportHostRun(run, reason);
}

/// Nobody has said that the loop can be offloaded, so this is no run of it. A loop that fails again
/// and again is tried ever more seldom.
void giveUpAttempt(Run &run, const Fallback &fallback) {
  constexpr unsigned freeFailures = 2, longestPause = 12;
  Site &site = run.site;
  if (settings().logFallback)
    logLine(describe(run.loop) + " is left alone: " + fallback.what());
  if (++site.failures > freeFailures)
    site.runsToSkip = 1U << std::min(site.failures - freeFailures, longestPause);
  site.executions.clear();
  if (!isFusion(run))
    handoverOf(run).all();
}

} // namespace

bool stayOnHost(Run &run, const Stay &stay) {
  if (stay.needs == Stay::Needs::Footprint)
    return giveWay(run, stay.reason);
  if (stay.needs == Stay::Needs::Results)
    handoverOf(run).results();
  else if (stay.needs == Stay::Needs::All)
    run.workspace.flush(run.cause.because(hostRunsIt));
  return !stay.reason.empty() && reportHostRun(run, stay.reason);
}

bool stayAsPlaced(Run &run) {
  Placement &placement = *run.placement;
  run.site.staysQuietly = Placement::lacksDevice() && !areHostRunsObserved();
  bool isDeviceInUse = !run.residency.empty();
  if (!isDeviceInUse)
    run.workspace.missed.note(run);
  giveWay(run, placement.whyHost());
  BackgroundJobs *background = !run.request.guardedCaller && run.workspace.hasNoticeableJob()
                                   ? &run.workspace.background
                                   : nullptr;
  bool holdsParts = !run.loop.parts.empty() && placement.isFavoured();
  if (std::optional<HostRun> timed = placement.timeHost(isDeviceInUse, run.overhead);
      timed || background || holdsParts) {
    HostRuns::Awaited &awaited = run.thread.hostRuns.await(run.request.loop);
    awaited.timed = timed;
    awaited.background = background;
    awaited.holdsParts = holdsParts;
  }
  return false;
}

bool fallBack(Run &run, const Fallback &fallback) {
  Site &site = run.site;
  if (isFusion(run) ||
      (run.loop.origin == bundle::Origin::Found && !site.isOnHost && !site.lacksDevice())) {
    giveUpAttempt(run, fallback);
    return false;
  }
  auto message = [&](const char *what) { return describe(run.loop) + what + fallback.what(); };
  // The host is about to fail in the program's own words.
  if (settings().requireDevice && fallback.kind != Fallback::Kind::Failure)
    fatal(message(" cannot run on a device, and TORNADO_REQUIRE_DEVICE is set: "));
  if (fallback.kind == Fallback::Kind::Surprising && !run.request.loop.hasWarned.exchange(true) &&
      !settings().logFallback)
    warn(message(" runs on the host: "));
  if (site.lacksDevice())
    site.staysQuietly = !areHostRunsObserved();
  site.executions.clear();
  if (run.request.clearance != TORNADO_GUARDED)
    handoverOf(run).all();
  return reportHostRun(run, fallback.what());
}

} // namespace tornado::runtime
