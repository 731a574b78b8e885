#include "Launch/Launch.h"

#include "Host/Handlers.h"
#include "Launch/Handover.h"
#include "Launch/Rivals.h"
#include "Launch/SlicedLaunch.h"
#include "Support/Messages.h"
#include "Support/Overhead.h"
#include "Support/Settings.h"

namespace tornado::runtime {
namespace {

constexpr const char *unwanted = "its 'if' clause is false", *hostRunsIt = "the host runs the loop";

/// Whether each run on the host has to be reported.
bool isObserved() {
  return !settings().profile.empty() || settings().logFallback || settings().logPlan;
}

bool isBudgeted(const Site &site) { return site.isAutomatic && settings().measuresPlacement; }

HostPasses::Key keyOf(const LaunchRequest &request) {
  return {request.loop.unit, request.loop.model.loop.site, request.instance};
}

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

} // namespace

class Launcher::Run {
public:
  Run(Launcher &launcher, Workspace &workspace, Site &site, const LaunchRequest &request)
      : overhead(site.account, isBudgeted(site)), launcher(launcher), uniforms(launcher.uniforms),
        workspace(workspace), residency(workspace.residency), request(request),
        model(request.loop.model), loop(model.loop), site(site),
        cause{site.account, loop.file, loop.line, "the loop needs it"},
        finder(model, request.arguments, uniforms, site.summaries, launcher.key) {
    finder.mayRace = request.outlook;
    workspace.cause = cause.because("the loop's launch depends on it");
  }

  bool run() {
    try {
      return choose();
    } catch (const Fallback &fallback) {
      if (placement && !bundle::isAttempt(loop.origin))
        placement->fellBack(true);
      return fallBack(fallback);
    } catch (const std::exception &error) {
      if (placement)
        placement->fellBack(false);
      return fallBack(
          {Fallback::Kind::Surprising, error.what() + std::string(" [tornado-device]")});
    }
  }

private:
  bool choose() {
    if (!loop.refusal.empty() && request.clearance == TORNADO_UNWANTED) {
      workspace.flush(cause.because(hostRunsIt));
      return reportHost(unwanted);
    }
    if (!loop.refusal.empty()) {
      site.staysQuietly = !isObserved() && !request.dryRun;
      throw Fallback(loop.instance == bundle::otherInstances ? Fallback::Kind::Surprising
                                                             : Fallback::Kind::Expected,
                     loop.refusal);
    }
    if (request.clearance == TORNADO_DOUBTED)
      throw Fallback(Fallback::Kind::Surprising,
                     request.doubt + std::string(" [tornado-compilers-differ]"));
    // The team has not met, so the glue has handed over no variables.
    if (request.clearance == TORNADO_CANCELLABLE)
      throw Fallback(Fallback::Kind::Expected, obstacleOf(request.clearance));
    if (!request.arguments.haveSizes(loop.objectSizes))
      throw Fallback(Fallback::Kind::Surprising,
                     "a variable has another size for the host compiler "
                     "than for Clang [tornado-compilers-differ]");

    uniforms.start(loop.kernel.nodes, request.arguments);
    trips = uniforms.valueOf(loop.kernel.regions[1].node);
    bool isEndless = uniforms.hasFailed || trips >> 62;
    if (loop.origin == bundle::Origin::Fused && (site.isOnHost || !site.speaksForParts)) {
      site.staysQuietly = true;
      return false;
    }
    if (trips == 0) {
      handover().results();
      return false;
    }
    if (request.clearance == TORNADO_UNWANTED)
      return chooseHost(unwanted);
    if (!request.outlook)
      site.threadsDiffered = request.clearance == TORNADO_THREADS_DIFFER;
    if (site.threadsDiffered)
      return fallBack({Fallback::Kind::Expected, obstacleOf(TORNADO_THREADS_DIFFER)});
    if (request.clearance != TORNADO_WANTED)
      return fallBack({Fallback::Kind::Expected, obstacleOf(request.clearance)});
    if (site.runsToSkip > 0) {
      --site.runsToSkip;
      return giveWay();
    }
    if (site.isOnHost) {
      // Mapping one task to the host is no fallback.
      if (settings().requireDevice && site.properties.deviceOrigin == "TORNADO_DEVICE")
        throw Fallback(Fallback::Kind::Expected, "TORNADO_DEVICE is 'host'");
      site.staysQuietly = !isObserved();
      return chooseHost(
          site.properties.deviceOrigin +
          (site.properties.deviceOrigin == "TORNADO_DEVICE" ? " is 'host'" : " maps it there"));
    }
    if (isEndless)
      throw Fallback(Fallback::Kind::Surprising,
                     "its counter would wrap round before it ends [tornado-trip-count]");
    if (const char *obstacle = request.loop.reals.obstacleInThread())
      return fallBack({Fallback::Kind::Surprising, obstacle});
    if (request.dryRun)
      return runDry();
    if (request.outlook)
      return place();
    if (!site.isAutomatic || !site.properties.kernel.file.empty())
      examineHandlers(residency.empty());
    if (!site.properties.kernel.file.empty() && runReplacement())
      return true;
    if (site.isAutomatic)
      return place();
    KeptExecution *kept = findKept();
    if (kept || !runInSlices())
      execute(kept ? *kept : makeExecution(), !kept);
    return true;
  }

  /// Goes from the cheapest reasons for the host to the dearest.
  bool place() {
    // The program's own code runs between tasks, with no guard.
    bool isTask = request.scope && !request.scope->task.empty();
    std::size_t loadsOfCount = uniforms.loads.size();
    placement.emplace(Placement::Context{request.loop.placement, site.placement, workspace.ledger,
                                         isTask ? nullptr : &workspace.background,
                                         request.guardedCaller && trips < site.tripsInBatches},
                      uniforms, request.arguments);
    if (placement->isTiny() && residency.empty()) {
      overhead.leaveOutOfBudget();
      // Remembering is wasted on a loop whose size keeps changing.
      constexpr std::uint64_t runsPerShortcut = 16;
      if (site.placement.tinyRuns % runsPerShortcut == 1 && !isTask && !isObserved())
        site.placement.shortcut.remember(model, uniforms, loadsOfCount, request.arguments.objects);
      return placeOnHost();
    }
    if (request.outlook)
      request.outlook->isLong = true;
    if (placement->isOverBudget([&] { return residency.bytesOnDevices().bytes(); }))
      return retreat(isTask);
    if (placement->isTiny() && !finder.summary().meets(residency))
      return placeOnHost();
    // Otherwise one saving would count twice, and pay for kernels that will not be used.
    if (residency.empty() && isPartOfWaitingFusion())
      return placeOnHost();
    if (placement->isPromising()) {
      launcher.expectDevice();
    } else if (residency.empty()) {
      overhead.leaveOutOfBudget();
      return placeOnHost();
    }
    if (!placement->prefersDevice(placement->movesData() ? needsOfData() : DataNeeds{}))
      return placeOnHost();
    if (request.outlook) {
      request.outlook->secondsMissed = placement->decline("its team had stopped meeting at loops");
      return placeOnHost();
    }

    examineHandlers(residency.empty());
    BuildGate gate([this](const BuildGate::Build &build) { return placement->admits(build); });
    if (placement->timesDevice())
      placement->apart([&] { residency.wait(cause); });
    KeptExecution *kept = findKept();
    bool isNew = !kept;
    try {
      if (isNew && runInSlices()) {
        placement->deviceRan(site.placement.deviceRuns == 0, 0);
        return true;
      }
      kept = isNew ? &makeExecution() : kept;
    } catch (const BuildGate::Postponed &) {
      return placeOnHost();
    }
    placement->commit();
    execute(*kept, isNew);
    return true;
  }

  /// With nothing on a device, guards fall idle and the program runs as its plain build does.
  bool retreat(bool isTask) {
    if (residency.empty())
      overhead.leaveOutOfBudget();
    else if (workspace.isBudgeted && !isTask)
      residency.flush(cause.because(placement->whyHost()));
    return placeOnHost();
  }

  bool placeOnHost() {
    site.staysQuietly = Placement::lacksDevice() && !isObserved();
    chooseHost(placement->whyHost());
    BackgroundJobs *background =
        !request.guardedCaller && workspace.hasNoticeableJob() ? &workspace.background : nullptr;
    bool holdsParts = !loop.parts.empty() && placement->isFavoured();
    if (std::optional<HostRun> timed = placement->timeHost(); timed || background || holdsParts) {
      Awaited &run = awaitHost();
      run.timed = timed;
      run.background = background;
      run.holdsParts = holdsParts;
    }
    return false;
  }

  Awaited &awaitHost() {
    std::vector<Awaited> &runs = launcher.onHost;
    return !runs.empty() && runs.back().loop == &request.loop ? runs.back()
                                                              : runs.emplace_back(&request.loop);
  }

  bool isPartOfWaitingFusion() const {
    return std::ranges::any_of(launcher.onHost, [&](const Awaited &outer) {
      return outer.holdsParts && &outer.loop->unit == &request.loop.unit &&
             std::ranges::count(outer.loop->model.loop.parts, loop.site);
    });
  }

  KeptExecution *findKept() {
    refuseRivalThreads(loop);
    return site.executions.find(finder.run(), residency, workspace);
  }

  /// While all is on the host, a loop whose arguments keep changing makes do with an earlier
  /// summary for most of its runs.
  DataNeeds needsOfData() {
    if (residency.empty() && !site.summaries.empty() && !finder.keptSummary() &&
        !placement->canAffordSummary())
      return site.summaries.front().needsIn(residency);
    return finder.summary().needsIn(residency);
  }

  Device &device() {
    if (!site.choice)
      site.choice = chooseDevice(site.properties.device, site.properties.deviceOrigin);
    if (!site.choice->device)
      throw Fallback(site.properties.device == "auto" ? Fallback::Kind::Expected
                                                      : Fallback::Kind::Surprising,
                     site.choice->whyNone + " [tornado-device]");
    request.loop.reals.require(site.choice->device->info(), site.properties.device);
    return *site.choice->device;
  }

  bool runDry() {
    const DeviceInfo &info = device().info();
    Footprint taken = finder.takeFootprint();
    (*request.dryRun)(
        request.loop, info,
        Plan(std::move(taken), finder.evaluator(), {info, site.properties}).buildOptions());
    return true;
  }

  Queue &queueOn(Device &chosen) {
    unsigned position =
        request.scope && !request.scope->task.empty() ? request.scope->position : loop.site;
    return residency.queue(chosen, queueNumberFor(site.properties, position));
  }

  /// False if the hand-written kernel is for another device.
  bool runReplacement() {
    workspace.background.wait();
    Device &chosen = device();
    if (!site.replacement && !Replacement::isMeantFor(chosen, site.properties.kernel))
      return false;
    if (!site.replacement)
      site.replacement =
          std::make_unique<Replacement>(model, site.properties, chosen, queueOn(chosen), cause);
    site.replacement->run(
        {workspace, request.arguments, uniforms, finder.key(), [&](ByteRange bytes) {
           return request.guardedCaller && request.guardedCaller->covers(bytes);
         }});
    if (!request.guardedCaller)
      residency.wait(cause);
    recordDeviceRun(site.account, chosen.info().label);
    return true;
  }

  KeptExecution &makeExecution() {
    Device &chosen = device();
    Footprint taken = finder.takeFootprint();
    return site.executions.add(finder.run(), std::move(taken), finder.evaluator(),
                               Target{chosen.info(), site.properties},
                               Execution::Options{chosen, queueOn(chosen), residency, cause});
  }

  void execute(KeptExecution &kept, bool isNew) {
    const Plan &plan = kept.execution.plan;
    double secondsToSend = 0;
    if (placement && placement->movesData())
      secondsToSend = placement->apart([&] { kept.execution.bind(); });
    else
      kept.execution.bind();
    if (isNew) {
      workspace.remember(finder.evaluator().scanned);
      kept.date(residency);
    }
    kept.execution.run(uniforms);
    noteDeviceRun(plan.target.device);
    if (!placement)
      return release(plan, request.guardedCaller);

    // The ledger leaves out a device that works in place, so what that copies counts as its time.
    if (!placement->movesData())
      release(plan, plan.mayBeUndone ? nullptr : request.guardedCaller);
    if (placement->timesDevice())
      residency.wait(cause);
    placement->deviceRan(isNew, secondsToSend);
    if (placement->movesData())
      release(plan, request.guardedCaller);
  }

  void noteDeviceRun(const DeviceInfo &info) {
    site.failures = 0;
    recordDeviceRun(site.account, info.label);
    for (Account later : site.laterParts)
      recordDeviceRun(later, info.label);
  }

  /// Runs the loop on several devices or in batches. False if it is to run in one piece.
  bool runInSlices() {
    SlicedLaunch sliced(
        site, device(),
        {workspace, model, request.loop.reals, request.arguments, uniforms, finder.key(), cause});
    if (!sliced.repeat()) {
      const Footprint &whole = finder.footprint();
      if (!sliced.run(whole, finder.evaluator()))
        return false;
    }
    noteDeviceRun(*sliced.used.front());
    for (const DeviceInfo *info : sliced.used)
      recordDeviceUse(site.account, info->label);
    for (const Plan *plan : sliced.resident)
      release(*plan, request.guardedCaller);
    return true;
  }

  /// Gives the host what cannot stay on the device.
  void release(const Plan &plan, const GuardedCaller *guardedCaller) {
    for (const Segment &segment : plan.demands.segments)
      if (segment.isInPlace && segment.isWritten && residency.meets(segment.bytes))
        residency.discard(segment.bytes);
      else if (!(guardedCaller && guardedCaller->covers(segment.bytes)) &&
               residency.meets(segment.bytes))
        residency.mayWrite(segment.bytes,
                           cause.because(guardedCaller
                                             ? "it is a temporary, or within reach at any time"
                                             : "it cannot stay after this loop"));
    if (!guardedCaller)
      residency.wait(cause);
  }

  Handover handover() {
    return {workspace, uniforms, finder, cause.because(hostRunsIt), trips > 0};
  }

  /// A fusion's own loops come next, and see to their data themselves.
  bool giveWay() {
    if (loop.origin != bundle::Origin::Fused && !residency.empty())
      handover().asLittleAsIsSafe();
    return false;
  }

  bool chooseHost(std::string_view reason) {
    giveWay();
    return loop.origin != bundle::Origin::Fused && reportHost(reason);
  }

  /// Nobody has said that the loop can be offloaded, so this is no run of it. A loop that fails
  /// again and again is tried ever more seldom.
  bool giveUpAttempt(const Fallback &fallback) {
    constexpr unsigned freeFailures = 2, longestPause = 12;
    if (settings().logFallback)
      logLine(describe(loop) + " is left alone: " + fallback.what());
    if (++site.failures > freeFailures)
      site.runsToSkip = 1U << std::min(site.failures - freeFailures, longestPause);
    site.executions.clear();
    if (loop.origin != bundle::Origin::Fused)
      handover().all();
    return false;
  }

  bool reportHost(std::string_view reason) {
    recordHostRun(site.account, reason);
    if (site.account.loop && !request.dryRun)
      awaitHost().profiled = {site.account, secondsNow()};
    if (settings().logFallback)
      logLine(describe(loop) + " runs on the host: " + std::string(reason));
    if (settings().logPlan)
      logStep("run " + describe(loop) + " on the host");
    return request.dryRun != nullptr;
  }

  bool fallBack(const Fallback &fallback) {
    bool lacksDevice = site.isOnHost || (site.choice && !site.choice->device);
    if (loop.origin == bundle::Origin::Fused ||
        (loop.origin == bundle::Origin::Found && !lacksDevice))
      return giveUpAttempt(fallback);
    auto message = [&](const char *what) { return describe(loop) + what + fallback.what(); };
    // The host is about to fail in the program's own words.
    if (settings().requireDevice && fallback.kind != Fallback::Kind::Failure)
      fatal(message(" cannot run on a device, and TORNADO_REQUIRE_DEVICE is set: "));
    if (fallback.kind == Fallback::Kind::Surprising && !request.loop.hasWarned.exchange(true) &&
        !settings().logFallback)
      warn(message(" runs on the host: "));
    if (site.choice && !site.choice->device)
      site.staysQuietly = !isObserved();
    site.executions.clear();
    handover().all();
    return reportHost(fallback.what());
  }

  Overhead overhead;
  Launcher &launcher;
  Uniforms &uniforms;
  Workspace &workspace;
  Residency &residency;
  const LaunchRequest &request;
  const LoopModel &model;
  const bundle::Loop &loop;
  Site &site;
  Cause cause;
  FootprintFinder finder;
  std::optional<Placement> placement;
  std::uint64_t trips = 0;
};

/// Whether the run needs no decision.
bool Launcher::staysOnHost(Site &site, const LaunchRequest &request) {
  if (!site.staysQuietly && !site.placement.isTinyAgain(request.arguments.objects))
    return false;
  if (request.mayGetPass && site.staysQuietly)
    passes.grant(keyOf(request), Shortcut::always(), UINT32_MAX);
  else if (request.mayGetPass)
    passes.grant(keyOf(request), site.placement.shortcut, site.placement.skipToNextSample());
  return true;
}

bool Launcher::launch(Workspace &workspace, const LaunchRequest &request) {
  if (!onHost.empty())
    std::erase_if(onHost, [&](const Awaited &left) {
      return left.loop->isAt(request.loop.unit, request.loop.model.loop.site);
    });
  Site &site = workspace.siteOf(request.loop, request.scope);
  quietRuns += site.isAutomatic || site.isOnHost || (site.choice && !site.choice->device);
  passes.revoke(keyOf(request));
  if (!workspace.isBusy() && !request.dryRun && staysOnHost(site, request))
    return false;
  bool isDone = shielded([&] { return Run(*this, workspace, site, request).run(); });
  if (isDone) {
    expectDevice();
    workspace.isBudgeted = isBudgeted(site);
  }
  return isDone;
}

void Launcher::finishHostRun(const tornado_unit &unit, unsigned site) {
  auto found = std::ranges::find_if(
      onHost, [&](const Awaited &awaited) { return awaited.loop->isAt(unit, site); });
  if (found == onHost.end())
    return;
  if (found->timed)
    shielded([&] { found->timed->finish(); });
  if (found->profiled.account.loop)
    shielded(
        [&] { recordHostTime(found->profiled.account, secondsNow() - found->profiled.start); });
  if (found->background)
    found->background->wait();
  onHost.erase(found, onHost.end());
}

} // namespace tornado::runtime
