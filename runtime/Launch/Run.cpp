#include "Launch/Run.h"

namespace tornado::runtime {

bool areHostRunsObserved() {
  return !settings().profile.empty() || settings().logFallback || settings().logPlan;
}

Run::Run(LaunchState &thread, Workspace &workspace, Site &site, const LaunchRequest &request)
    : overhead(site.account, site.isBudgeted), thread(thread), uniforms(thread.uniforms),
      workspace(workspace), residency(workspace.residency), request(request),
      model(request.loop.model), loop(model.loop), site(site),
      cause{site.account, loop.file, loop.line, "the loop needs it"},
      finder(model, request.arguments, uniforms, site.summaries, thread.key) {
  finder.mayRace = request.outlook;
  workspace.cause = cause.because("the loop's launch depends on it");
}

bool Run::relaysMayStay() {
  bool hasAny = false;
  for (const bundle::Result &result : loop.kernel.results) {
    if (!result.isRelayed)
      continue;
    if (std::uintptr_t place = uniforms.valueOf(result.address);
        !mayStay({place, place + result.size}))
      return false;
    hasAny = true;
  }
  return hasAny;
}

Device &Run::device() {
  if (!site.choice)
    site.choice = chooseDevice(site.properties.device, site.properties.deviceOrigin,
                               loop.kernel.needsDoubles);
  if (!site.choice->device)
    throw Fallback(site.properties.device == "auto" ? Fallback::Kind::Expected
                                                    : Fallback::Kind::Surprising,
                   site.choice->whyNone + " [tornado-device]");
  request.loop.reals.require(site.choice->device->info(), site.properties.device);
  return *site.choice->device;
}

Queue &Run::queueOn(Device &chosen) {
  return residency.queue(
      chosen, queueNumberFor(site.properties, isInTask() ? request.scope->position : loop.site));
}

void Run::noteDeviceRun(const DeviceInfo &info, const Footprint *footprint) {
  site.failures = 0;
  // The marked loop has run once for each iteration of those around it.
  std::uint64_t runs = 1;
  for (Index region : std::span(loop.kernel.nest).first(footprint ? site.enclosingLoops : 0))
    if (const std::optional<Range> &trips = footprint->trips[region])
      runs *= static_cast<std::uint64_t>(trips->high);
  recordDeviceRun(site.account, info.label, runs);
  for (Account later : site.laterParts)
    recordDeviceRun(later, info.label);
}

void Run::release(const Plan &plan, bool letsDataStay) {
  bool isGuarded = letsDataStay && request.guardedCaller;
  for (const Segment &segment : plan.demands.segments)
    if (!segment.needsMirror() && segment.isWritten && residency.meets(segment.bytes))
      residency.discard(segment.bytes);
    else if (!(isGuarded && mayStay(segment.bytes)) && residency.meets(segment.bytes))
      residency.mayWrite(segment.bytes,
                         cause.because(isGuarded ? "it is a temporary, or within reach at any time"
                                                 : "it cannot stay after this loop"));
  if (!isGuarded)
    residency.wait(cause);
}

} // namespace tornado::runtime
