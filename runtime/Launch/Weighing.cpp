#include "Launch/Weighing.h"

namespace tornado::runtime {
namespace {

/// `loadsOfCount` are those that gave its count of iterations.
void noteTinyRun(Run &run, std::size_t loadsOfCount) {
  run.overhead.leaveOutOfBudget();
  // Remembering is wasted on a loop whose size keeps leaping.
  constexpr std::uint64_t runsPerShortcut = 16;
  SitePlacement &site = run.site.placement;
  if (site.tinyRuns % runsPerShortcut == 1 && !run.isInTask() && !areHostRunsObserved())
    site.shortcut.remember(run.request.loop.placement.sizer, run.uniforms, loadsOfCount,
                           run.request.arguments.objects);
}

/// With nothing on a device, guards fall idle and the program runs as its plain build does.
void retreat(Run &run) {
  if (run.residency.empty())
    run.overhead.leaveOutOfBudget();
  else if (run.workspace.isBudgeted && !run.isInTask())
    run.residency.flush(run.cause.because(run.placement->whyHost()));
}

/// A tiny run needs a summary only because data is on a device. What does not earn that goes back.
void chargeArrays(Run &run, std::span<const DataUse> uses) {
  Residency &residency = run.residency;
  double seconds = run.site.secondsOfSummary / double(uses.size());
  for (const DataUse &use : uses)
    if (residency.meets(use.extent) && !run.workspace.ledger.chargeTime(use.extent, seconds) &&
        !run.isInTask())
      residency.write(residency.spansWithin(use.extent, [](const Mirror &) { return true; }),
                      run.cause.because("it slows short loops down"));
}

FootprintSummary &summaryOf(Run &run) {
  if (FootprintSummary *kept = run.finder.keptSummary())
    return *kept;
  std::optional<Wait<ForSetUp>> setUp;
  if (run.site.forSummaries.take())
    setUp.emplace();
  double begin = secondsNow();
  FootprintSummary &made = run.finder.summary();
  run.site.secondsOfSummary = secondsNow() - begin;
  run.site.forSummaries.spend(run.site.secondsOfSummary);
  if (!setUp && run.placement->isTiny() && !run.request.outlook)
    chargeArrays(run, made.uses);
  return made;
}

/// While all is on the host, a loop whose arguments keep changing makes do with an earlier summary
/// for most of its runs.
DataNeeds needsOfData(Run &run) {
  Site &site = run.site;
  if (!run.residency.empty() || site.summaries.empty() || run.finder.keptSummary())
    return summaryOf(run).needsIn(run.residency);
  FootprintSummary &latest = run.placement->canAffordSummary(site.secondsOfSummary)
                                 ? summaryOf(run)
                                 : site.summaries.front();
  if (++site.runsWithNewFootprint > mostKeptExecutions)
    latest.expectGapsToFill();
  return latest.needsIn(run.residency);
}

/// No driver has been asked yet. A loop that cannot be planned would not run there at all.
std::size_t itemsOnUsualGpu(Run &run) {
  Wait<ForSetUp> setUp;
  DeviceInfo gpu = usualGpu();
  try {
    Footprint footprint = run.finder.takeFootprint();
    return Plan(std::move(footprint), run.finder.evaluator(), {gpu, run.site.properties})
        .geometry.items();
  } catch (const Allowance::Exceeded &) {
    throw;
  } catch (const Fallback &) {
    return 1;
  }
}

} // namespace

// It goes from the cheapest reasons for the host to the dearest.
bool placeOnDevice(Run &run) {
  const LaunchRequest &request = run.request;
  Residency &residency = run.residency;
  std::size_t loadsOfCount = run.uniforms.loads.size();
  // The program's own code runs between tasks, with no guard.
  Placement &placement = run.placement.emplace(
      Placement::Context{request.loop.placement, run.site.placement, run.workspace.ledger,
                         run.isInTask() ? nullptr : &run.workspace.background, run.workspace.batch,
                         request.guardedCaller && run.trips < run.site.tripsInBatches},
      run.uniforms, request.arguments);
  placement.buildBatchIfDue([&run] { run.workspace.missed.offerKernels(run); });
  bool mayBuildAhead = !request.outlook && placement.mayBuildAhead();
  if (placement.isTiny() && residency.empty() && !mayBuildAhead) {
    noteTinyRun(run, loadsOfCount);
    return false;
  }
  if (request.outlook)
    request.outlook->isLong = true;
  if (placement.isOverBudget([&] { return residency.bytesOnDevices().bytes(); })) {
    retreat(run);
    return false;
  }
  if (placement.isTiny() && !mayBuildAhead && !summaryOf(run).meets(residency))
    return false;
  // Otherwise one saving would count twice, and pay for kernels that will not be used.
  if (residency.empty() && run.thread.hostRuns.holdsBack(request.loop))
    return false;
  if (placement.isPromising()) {
    // Guards that hand tokens over cost a team much, and are of no use without a device.
    if (Placement::isDeviceStarted())
      run.thread.quiet.end();
  } else if (residency.empty() && !mayBuildAhead) {
    run.overhead.leaveOutOfBudget();
    return false;
  }
  run.finder.allowance = placement.allowance();
  if (placement.wantsTrialPlan())
    placement.trialPlanHas(itemsOnUsualGpu(run));
  if (!placement.prefersDevice(placement.movesData() ? needsOfData(run) : DataNeeds{}))
    return false;
  if (request.outlook && placement.isFavoured())
    request.outlook->secondsMissed = placement.decline("its team had stopped meeting at loops");
  return !request.outlook;
}

} // namespace tornado::runtime
