#include "Launch/DevicePath.h"

#include "Host/Handlers.h"
#include "Planning/AtomicCost.h"
#include "Planning/Rivals.h"

namespace tornado::runtime {
namespace {

bool runInSlices(Run &run) {
  std::unique_ptr<Executor> &slicing = run.site.slicing;
  if (!slicing)
    slicing = makeSlicingExecutor();
  if (!slicing->take(run))
    return false;
  if (run.placement)
    run.placement->deviceRan(run.site.placement.deviceRuns == 0, 0);
  return true;
}

KeptExecution &makeExecution(Run &run) {
  Device &device = run.device();
  Footprint footprint = run.finder.takeFootprint();
  return run.site.executions.add(
      run.finder.run(), std::move(footprint), run.finder.evaluator(),
      Target{device.info(), run.site.properties, &run.site.executions.precedent},
      Execution::Options{device, run.queueOn(device), run.residency, run.cause});
}

/// A driver's start and its builds are set-up anyway, and take nothing from the loop's credit.
template <class Step> void asSetUp(Run &run, Step step) {
  Wait<ForSetUp> setUp;
  double begin = secondsNow() - SetUpWait::total;
  step();
  run.site.forPlans.spend(secondsNow() - SetUpWait::total - begin);
}

/// Null if placement thinks better of it.
KeptExecution *makePlacedExecution(Run &run) {
  KeptExecution *made = nullptr;
  if (run.site.forPlans.take()) {
    run.placement->apart([&] { asSetUp(run, [&] { made = &makeExecution(run); }); });
  } else {
    made = &makeExecution(run);
  }
  const Plan &plan = made->execution.plan;
  if (run.placement->acceptsPlan(plan.geometry.items(), slowdownByAtomics(plan)))
    return made;
  run.site.executions.dropLatest();
  return nullptr;
}

/// Returns the seconds that its copies took, if placement times them.
double execute(Run &run, KeptExecution &kept, bool isNew) {
  double secondsToSend = 0;
  if (run.placement && run.placement->movesData()) {
    auto bind = [&] { kept.execution.bind(); };
    if (isNew && run.site.forPlans.coversLatest())
      secondsToSend = run.placement->apart([&] { asSetUp(run, bind); });
    else
      secondsToSend = run.placement->apart(bind);
  } else {
    kept.execution.bind();
  }
  if (isNew) {
    run.workspace.remember(run.finder.evaluator().scanned);
    kept.date(run.residency);
  }
  kept.execution.run(run.uniforms, run.relaysMayStay());
  run.noteDeviceRun(kept.execution.plan.target.device, &kept.execution.plan.footprint);
  return secondsToSend;
}

void executeAndMeasure(Run &run, KeptExecution &kept, bool isNew) {
  Placement &placement = *run.placement;
  const Plan &plan = kept.execution.plan;
  placement.commit();
  double secondsToSend = execute(run, kept, isNew);
  // The ledger leaves out a device that works in place, so what that copies counts as its time.
  if (!placement.movesData())
    run.release(plan, !plan.mayBeUndone);
  if (placement.timesDevice())
    run.residency.wait(run.cause);
  placement.deviceRan(isNew, secondsToSend);
  if (placement.movesData())
    run.release(plan);
}

} // namespace

bool runOnDevice(Run &run) {
  examineHandlers(run.residency.empty());
  std::optional<BuildGate> gate;
  if (run.placement) {
    gate.emplace([&run](const BuildGate::Build &build) { return run.placement->admits(build); });
    if (run.placement->timesDevice())
      run.placement->apart([&] { run.residency.wait(run.cause); });
  }
  refuseRivalThreads(run.loop);
  KeptExecution *kept = run.site.executions.find(run.finder.run(), run.residency, run.workspace);
  bool isNew = !kept;
  bool isWanted = !run.placement || run.placement->isFavoured();
  try {
    if (isNew && isWanted && runInSlices(run))
      return true;
    if (isNew)
      kept = run.placement ? makePlacedExecution(run) : &makeExecution(run);
  } catch (const BuildGate::Postponed &) {
    return false;
  }
  if (!kept || !isWanted)
    return false;
  if (run.placement) {
    executeAndMeasure(run, *kept, isNew);
  } else {
    execute(run, *kept, isNew);
    run.release(kept->execution.plan);
  }
  return true;
}

void runDry(Run &run) {
  const DeviceInfo &info = run.device().info();
  Footprint footprint = run.finder.takeFootprint();
  Plan plan(std::move(footprint), run.finder.evaluator(), {info, run.site.properties});
  (*run.request.dryRun)(run.request.loop, info, plan.variant(), plan.buildOptions());
}

} // namespace tornado::runtime
