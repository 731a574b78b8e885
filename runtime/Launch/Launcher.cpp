#include "Launch/Launcher.h"

#include "Launch/Admission.h"
#include "Launch/DevicePath.h"
#include "Launch/Weighing.h"

namespace tornado::runtime {
namespace {

HostPasses::Key keyOf(const LaunchRequest &request) {
  return {request.loop.unit, request.loop.model.loop.site, request.instance};
}

bool runReplacement(Run &run) {
  Site &site = run.site;
  if (site.properties.kernel.file.empty() || run.request.outlook)
    return false;
  if (!site.replacing)
    site.replacing = makeReplacingExecutor();
  return site.replacing->take(run);
}

bool decideAndRun(Run &run) {
  Admission admission = admit(run);
  if (const auto *stay = std::get_if<Stay>(&admission))
    return stayOnHost(run, *stay);
  if (const auto *fallback = std::get_if<Fallback>(&admission))
    return fallBack(run, *fallback);
  if (run.request.dryRun) {
    runDry(run);
    return true;
  }
  if (runReplacement(run))
    return true;
  if (run.site.drawsOthers && !run.request.outlook && run.request.guardedCaller)
    run.workspace.ledger.trust(run.finder.summary().uses);
  if (!run.site.isAutomatic && !run.request.outlook)
    return runOnDevice(run);
  return (placeOnDevice(run) && runOnDevice(run)) || stayAsPlaced(run);
}

bool runOrFallBack(Run &run) {
  try {
    return decideAndRun(run);
  } catch (const Allowance::Exceeded &) {
    run.placement->exceeded(run.finder.allowance);
    return stayAsPlaced(run);
  } catch (const Fallback &fallback) {
    if (run.placement && !bundle::isAttempt(run.loop.origin))
      run.placement->fellBack(true);
    return fallBack(run, fallback);
  } catch (const std::exception &error) {
    if (run.placement)
      run.placement->fellBack(false);
    return fallBack(run,
                    {Fallback::Kind::Surprising, error.what() + std::string(" [tornado-device]")});
  }
}

} // namespace

bool Launcher::needsNoDecision(Site &site, const LaunchRequest &request) {
  if (!site.staysQuietly && !site.placement.isTinyAgain(request.arguments.objects))
    return false;
  if (request.mayGetPass && site.staysQuietly)
    passes.grant(keyOf(request), Shortcut::always(), UINT32_MAX);
  else if (request.mayGetPass)
    passes.grant(keyOf(request), site.placement.shortcut, site.placement.skipToNextSample());
  return true;
}

bool Launcher::launch(Workspace &workspace, const LaunchRequest &request) {
  Site &site = workspace.siteOf(request.loop, request.scope);
  if (!hostRuns.empty())
    hostRuns.abandon(request.loop);
  if (site.isAutomatic || site.isOnHost || site.lacksDevice())
    quiet.count();
  passes.revoke(keyOf(request));
  if (!workspace.isBusy() && !workspace.awaitsKernels() && !request.dryRun &&
      needsNoDecision(site, request))
    return false;
  bool isDone = shielded([&] {
    Run run(*this, workspace, site, request);
    return runOrFallBack(run);
  });
  if (isDone) {
    quiet.end();
    workspace.isBudgeted = site.isBudgeted;
  }
  return isDone;
}

} // namespace tornado::runtime
