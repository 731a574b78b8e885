#include "Checks/Checker.h"

#include "Checks/Comparison.h"
#include "Checks/Judges.h"
#include "Checks/OtherThreads.h"
#include "Checks/ResidentWatch.h"
#include "Checks/StreamWatch.h"
#include "Checks/Verdicts.h"

namespace tornado::runtime {
namespace {

constexpr Checks everyCheck{true, true, true};

/// Nobody expects a loop that is only an attempt to leave the host.
void reportUnchecked(Checks checks, const bundle::Loop &loop, std::string_view reason) {
  if (!bundle::isAttempt(loop.origin))
    reportGap(checks, describe(loop), std::string(reason.substr(0, reason.find('\n'))));
}

Cause causeOfCheck(const bundle::Loop &loop) {
  return {{}, loop.file, loop.line, "TORNADO_CHECK needs it"};
}

[[noreturn]] void staysOnHost(const std::string &reason) {
  throw Fallback(Fallback::Kind::Expected, "it runs on the host: " + reason);
}

/// Null for a loop with no iterations. Throws if it is not for a device.
Device *deviceToCheckOn(Workspace &workspace, const LaunchRequest &request) {
  const bundle::Loop &loop = request.loop.model.loop;
  if (loop.origin == bundle::Origin::Kernel)
    throw Fallback(Fallback::Kind::Expected, "only loops are checked");
  if (request.clearance == TORNADO_UNWANTED)
    staysOnHost("its 'if' clause is false");
  if (!loop.refusal.empty()) {
    if (settings().checks.races && !loop.checkData.empty() && !bundle::isAttempt(loop.origin))
      reportFinding({.races = true},
                    describe(loop) + " is not parallel: " + bundle::readCheckData(loop).conflict);
    staysOnHost(loop.refusal);
  }
  if (request.clearance != TORNADO_WANTED || !request.arguments.haveSizes(loop.objectSizes))
    staysOnHost("TORNADO_LOG=fallback says why");

  Uniforms uniforms;
  uniforms.start(loop.kernel.nodes, request.arguments);
  std::uint64_t trips = uniforms.valueOf(loop.kernel.regions[1].node);
  if (trips == 0)
    return nullptr;
  if (uniforms.hasFailed || trips >> 62)
    staysOnHost("its counter would wrap round before it ends");
  Site &site = workspace.siteOf(request.loop, request.scope);
  if (site.isOnHost)
    staysOnHost("its device is 'host'");
  if (!site.choice)
    site.choice = chooseDevice(site.properties.device, site.properties.deviceOrigin,
                               request.loop.model.kernel.needsDoubles);
  if (!site.choice->device)
    staysOnHost(site.choice->whyNone);
  return site.choice->device;
}

void checkByTrace(CheckedRun &run, const DeviceInfo &device, Queue &queue) {
  // A loop that nobody vouches for makes no claim, and runs in parallel only with a proof.
  bool isClaimed = run.kernel.trustedDepth > 0, seeksRaces = isClaimed && settings().checks.races;
  if (!seeksRaces && !settings().checks.bounds)
    return;
  if (run.kernel.carried != bundle::Carried::Nothing)
    return reportGap({.bounds = true, .races = seeksRaces}, "the accesses of " + run.title,
                     "its iterations pass values on", "a trace runs them in any order");
  if (Footprint copy = run.footprint; !isClaimed)
    findHazards(copy, run.evaluator, 1);
  for (Index region : std::span(run.kernel.nest).first(run.loop.data.counters.size()))
    if (run.footprint.trips[region] && run.footprint.trips[region]->high == 0)
      return;

  Trace trace(run, device, queue);
  if (seeksRaces) {
    trace.runForRaces([&](const SharedCell &cell) { judgeSharedCell(run, cell); });
    reportAliasedScalars(run);
  } else {
    trace.runForBounds();
  }
  if (trace.sharedScalar)
    judgeSharedScalar(run, *trace.sharedScalar);
  if (trace.stray)
    judgeStray(run, *trace.stray);
  if (settings().checks.bounds)
    reportUnknownObjects(run);
}

} // namespace

Checker::Checker(Launcher &launcher)
    : launcher(launcher), residentWatch(std::make_unique<ResidentWatch>()) {}

Checker::~Checker() = default;

std::unique_ptr<CheckedRun> Checker::examine(Workspace &workspace, const LaunchRequest &request,
                                             Caller caller) {
  const bundle::Loop &loop = request.loop.model.loop;
  Residency &residency = workspace.residency;
  workspace.cause = causeOfCheck(loop);
  std::unique_ptr<CheckedRun> run;
  try {
    Device *device = deviceToCheckOn(workspace, request);
    if (!device)
      return nullptr;
    run = std::make_unique<CheckedRun>(CheckedLoop::of(request.loop), request.arguments,
                                       caller.lives);
    residentWatch->learnNames(*run);
    if (StreamWatch *streams = residency.scheduleId ? StreamWatch::instance() : nullptr)
      streams->check(*run, residency);
    for (const Segment &segment : run->demands.segments)
      residency.read(segment.bytes, workspace.cause);
    checkByTrace(*run, device->info(), residency.queue(*device, 0));
  } catch (const std::exception &error) {
    reportUnchecked(run ? Checks{.bounds = true, .races = true} : everyCheck, loop, error.what());
  }
  return run;
}

bool Checker::launch(Workspace &workspace, const LaunchRequest &request, Caller caller) {
  const bundle::Loop &loop = request.loop.model.loop;
  if (request.dryRun)
    return launcher.launch(workspace, request);
  if (repeated == &request.loop) {
    reportUnchecked({.results = true}, loop, "the host's run did not reach the loop's end");
    repeated = nullptr;
  }
  // The loops of a fusion are checked one by one, and those within a compared loop along with it.
  if (repeated || loop.origin == bundle::Origin::Fused)
    return false;

  ThreadsOfDrivers threads;
  comparison.reset();
  std::unique_ptr<CheckedRun> run = examine(workspace, request, caller);
  if (run && caller.isTeam)
    reportUnchecked({.results = true}, loop, "the threads of an OpenMP team share it");
  if (!run || !settings().checks.results || caller.isTeam)
    return launcher.launch(workspace, request);

  comparison = std::make_unique<Comparison>(std::move(run), request.arguments, workspace.residency,
                                            causeOfCheck(loop));
  if (comparison->runOnDevice([&] { return launcher.launch(workspace, request); }))
    repeated = &request.loop;
  else
    reportUnchecked({.results = true}, loop, "it runs on the host: TORNADO_LOG=fallback says why");
  return false;
}

bool Checker::hostRan(const tornado_unit &unit, unsigned site) {
  if (!repeated || !repeated->isAt(unit, site))
    return false;
  repeated = nullptr;
  comparison->compareMemory();
  return comparison->needsCopies();
}

void Checker::hostLeft(std::span<const tornado_object> copies) {
  if (comparison)
    comparison->compareCopies(copies);
}

void Checker::enterUnseenCode(const IntervalSet &resident, std::string_view file, unsigned line) {
  if (settings().checks.races && !repeated)
    residentWatch->start(resident, std::string(file) + ':' + std::to_string(line));
}

void Checker::leaveUnseenCode() { residentWatch->stop(); }

} // namespace tornado::runtime
