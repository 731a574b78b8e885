#include "Launch/Admission.h"

namespace tornado::runtime {
namespace {

using Needs = Stay::Needs;

constexpr const char *unwanted = "its 'if' clause is false";

Fallback expected(const std::string &why) { return {Fallback::Kind::Expected, why}; }
Fallback surprising(const std::string &why) { return {Fallback::Kind::Surprising, why}; }

const char *obstacleOf(tornado_clearance clearance) {
  switch (clearance) {
  case TORNADO_CANCELLABLE:
    return "OMP_CANCELLATION lets threads leave its team early [tornado-synchronisation]";
  case TORNADO_OTHER_THREADS:
    return "threads outside it may make the same atomic updates [tornado-synchronisation]";
  case TORNADO_OTHER_DEVICE:
    return "the host compiler has a device of its own for it [tornado-other-construct]";
  default:
    return "its variables differ between the threads of its team [tornado-thread-number]";
  }
}

Admission refuse(Run &run) {
  if (run.request.clearance == TORNADO_UNWANTED)
    return Stay{Needs::All, unwanted};
  run.site.staysQuietly = !areHostRunsObserved() && !run.request.dryRun;
  return run.loop.instance == bundle::otherInstances ? surprising(run.loop.refusal)
                                                     : expected(run.loop.refusal);
}

/// Why the objects that the glue has handed over cannot be read.
std::optional<Fallback> findFlawInArguments(const LaunchRequest &request) {
  if (request.clearance == TORNADO_DOUBTED)
    return surprising(request.doubt + std::string(" [tornado-compilers-differ]"));
  // The team has not met, so there are none.
  if (request.clearance == TORNADO_CANCELLABLE)
    return expected(obstacleOf(request.clearance));
  if (!request.arguments.haveSizes(request.loop.model.loop.objectSizes))
    return surprising("a variable has another size for the host compiler than for Clang "
                      "[tornado-compilers-differ]");
  return std::nullopt;
}

Admission obeySetting(Site &site) {
  const std::string &origin = site.properties.deviceOrigin;
  // Mapping one task to the host is no fallback.
  if (settings().requireDevice && origin == "TORNADO_DEVICE")
    return expected("TORNADO_DEVICE is 'host'");
  site.staysQuietly = !areHostRunsObserved();
  return Stay{Needs::Footprint,
              origin + (origin == "TORNADO_DEVICE" ? " is 'host'" : " maps it there")};
}

} // namespace

Admission admit(Run &run) {
  const LaunchRequest &request = run.request;
  Site &site = run.site;
  if (!run.loop.refusal.empty())
    return refuse(run);
  if (std::optional<Fallback> flaw = findFlawInArguments(request))
    return *flaw;

  run.uniforms.start(run.loop.kernel.nodes, request.arguments);
  run.trips = run.uniforms.valueOf(run.loop.kernel.regions[1].node);
  if (run.loop.origin == bundle::Origin::Fused && (site.isOnHost || !site.speaksForParts)) {
    site.staysQuietly = true;
    return Stay{Needs::Nothing};
  }
  if (run.trips == 0)
    return Stay{Needs::Results};
  if (request.clearance == TORNADO_UNWANTED)
    return Stay{Needs::Footprint, unwanted};
  // Only a meeting can tell.
  if (!request.outlook)
    site.threadsDiffered = request.clearance == TORNADO_THREADS_DIFFER;
  if (site.threadsDiffered || request.clearance != TORNADO_WANTED)
    return expected(obstacleOf(site.threadsDiffered ? TORNADO_THREADS_DIFFER : request.clearance));
  if (site.runsToSkip > 0) {
    --site.runsToSkip;
    return Stay{Needs::Footprint};
  }
  if (site.isOnHost)
    return obeySetting(site);
  if (run.uniforms.hasFailed || run.trips >> 62)
    return surprising("its counter would wrap round before it ends [tornado-trip-count]");
  if (const char *obstacle = request.loop.reals.obstacleInThread())
    return surprising(obstacle);
  return Admitted{};
}

} // namespace tornado::runtime
