#include "Launch/Launch.h"

#include "Support/Messages.h"
#include "Support/Settings.h"

namespace tornado::runtime {
namespace {

constexpr const char *unwanted = "its 'if' clause is false",
                     *tooSmall = "the host is estimated to be faster",
                     *onHost = "the host runs the loop";
/// Enough for the buffers that a time loop rotates.
constexpr std::size_t mostKeptExecutions = 8;
constexpr unsigned laneCount = 8;

} // namespace

class Launcher::Run {
public:
  Run(Launcher &launcher, Workspace &workspace, const LaunchRequest &request)
      : uniforms(launcher.uniforms), key(launcher.key), workspace(workspace),
        residency(workspace.residency), request(request), model(request.loop.model),
        loop(model.loop), site(workspace.siteOf(request.loop, request.scope)),
        cause{site.account, loop.file, loop.line, "the loop needs it"} {
    workspace.cause = cause.because("the loop's launch depends on it");
  }

  bool run() {
    try {
      return choose();
    } catch (const Fallback &fallback) {
      return fallBack(fallback);
    } catch (const std::exception &error) {
      return fallBack(
          {Fallback::Kind::Surprising, error.what() + std::string(" [tornado-device]")});
    }
  }

private:
  bool choose() {
    if (!loop.refusal.empty() && !request.isWanted)
      return chooseHost(unwanted);
    if (!loop.refusal.empty())
      throw Fallback(loop.instance == bundle::otherInstances ? Fallback::Kind::Surprising
                                                             : Fallback::Kind::Expected,
                     loop.refusal);
    if (!request.arguments.haveSizes(loop.objectSizes))
      throw Fallback(Fallback::Kind::Surprising,
                     "a variable has another size for the host compiler "
                     "than for Clang [tornado-compilers-differ]");

    uniforms.start(loop.kernel.nodes, request.arguments);
    std::uint64_t trips = uniforms.valueOf(loop.kernel.regions[1].node);
    bool isEndless = uniforms.hasFailed || trips >> 62;
    if (trips == 0) {
      giveResultsToHost();
      return false;
    }
    if (!request.isWanted)
      return chooseHost(unwanted);
    if (site.properties.device == "host") {
      // Mapping one task to the host is no fallback.
      if (settings().requireDevice && site.properties.deviceOrigin == "TORNADO_DEVICE")
        throw Fallback(Fallback::Kind::Expected, "TORNADO_DEVICE is 'host'");
      return chooseHost(
          site.properties.deviceOrigin +
          (site.properties.deviceOrigin == "TORNADO_DEVICE" ? " is 'host'" : " maps it there"));
    }
    if (isEndless)
      throw Fallback(Fallback::Kind::Surprising,
                     "its counter would wrap round before it ends [tornado-trip-count]");
    bool isAutomatic =
        site.properties.device == "auto" && !settings().requireDevice && !request.rehearsal;
    if (isAutomatic && residency.empty() && !model.hasInnerLoops &&
        isTrivial(double(trips) * loop.kernel.costs[1]))
      return chooseHost(tooSmall);

    KeptExecution *kept = findKept();
    if (isAutomatic && !request.loop.placement.prefersDevice(
                           kept ? kept->execution.plan.footprint : survey(), residency,
                           request.custody ? &workspace.credit : nullptr))
      return chooseHost(tooSmall);
    if (request.rehearsal)
      return rehearse();
    execute(kept ? *kept : makeExecution());
    return true;
  }

  /// Evaluates all that a launch takes from the host, and looks for a plan that was made from the
  /// same.
  KeptExecution *findKept() {
    key.clear();
    for (Index node : model.shapingNodes)
      key.push_back(uniforms.valueOf(node));
    for (const bundle::Parameter &parameter : loop.kernel.parameters)
      if (parameter.kind == bundle::Parameter::Kind::Node)
        uniforms.valueOf(parameter.index);
    for (const bundle::Result &result : loop.kernel.results)
      if (result.value != bundle::none)
        uniforms.valueOf(result.value);
    for (const Uniforms::Load &load : uniforms.loads)
      key.push_back(std::int64_t(load.bytes.begin));
    for (const tornado_object &object : request.arguments.objects)
      key.insert(key.end(),
                 {reinterpret_cast<std::intptr_t>(object.address), std::int64_t(object.size)});

    auto found = std::ranges::find(site.executions, key, &KeptExecution::key);
    if (found == site.executions.end())
      return nullptr;
    if (uniforms.hasFailed || !found->holds(residency, workspace)) {
      site.executions.erase(found);
      return nullptr;
    }
    site.executions.splice(site.executions.begin(), site.executions, found);
    return &*found;
  }

  Footprint &survey() {
    if (!footprint) {
      evaluator = std::make_unique<Evaluator>(model, request.arguments);
      footprint.emplace(model, *evaluator);
    }
    return *footprint;
  }

  Device &device() {
    if (!site.choice)
      site.choice = chooseDevice(site.properties.device, site.properties.deviceOrigin);
    if (!site.choice->device)
      throw Fallback(site.properties.device == "auto" ? Fallback::Kind::Expected
                                                      : Fallback::Kind::Surprising,
                     site.choice->whyNone + " [tornado-device]");
    return *site.choice->device;
  }

  bool rehearse() {
    const DeviceInfo &info = device().info();
    Footprint &surveyed = survey();
    (*request.rehearsal)(
        request.loop, info,
        Plan(std::move(surveyed), *evaluator, {info, site.properties}).buildOptions());
    return true;
  }

  KeptExecution &makeExecution() {
    Device &chosen = device();
    Footprint &surveyed = survey();
    unsigned position =
        request.scope && !request.scope->task.empty() ? request.scope->position : loop.site;
    unsigned lane = site.properties.mode == Mode::OutOfOrder ? 1 + position % laneCount : 0;
    if (site.executions.size() == mostKeptExecutions)
      site.executions.pop_back();
    return site.executions.emplace_front(
        key, std::move(surveyed), *evaluator, Target{chosen.info(), site.properties},
        Execution::Options{chosen, residency.stream(chosen, lane), residency, cause});
  }

  void execute(KeptExecution &kept) {
    const Plan &plan = kept.execution.plan;
    kept.execution.bind();
    if (evaluator) {
      workspace.remember(evaluator->scanned);
      kept.madeAt = residency.clock;
    }
    kept.execution.run(uniforms);
    recordDeviceRun(site.account, plan.target.device.label);

    bool canStay = request.custody != nullptr;
    for (const Segment &segment : plan.demands.segments)
      if (segment.isInPlace && segment.isWritten && residency.meets(segment.bytes))
        residency.discard(segment.bytes);
      else if (!(canStay && request.custody->covers(segment.bytes)) &&
               residency.meets(segment.bytes))
        residency.write(segment.bytes, cause.because(canStay ? "it is a temporary"
                                                             : "it cannot stay after this loop"));
    if (!canStay)
      residency.wait(cause);
  }

  void giveResultsToHost() {
    for (const bundle::Result &result : loop.kernel.results)
      if (std::uintptr_t address = residency.empty() ? 0 : uniforms.valueOf(result.address))
        residency.write(ByteRange{address, address + result.size}, cause.because(onHost));
  }

  /// Moves only the footprint, if the host's loop is sure to keep within it.
  bool giveFootprintToHost() {
    if (!loop.refusal.empty() || loop.kernel.mayFail)
      return false;
    try {
      findKept();
      if (std::ranges::any_of(survey().arrays, &ArrayUse::needsCheck))
        return false;
    } catch (const Fallback &) {
      return false;
    }
    for (const ArrayUse &use : footprint->arrays)
      use.isWritten ? residency.write(use.bytes, cause.because(onHost))
                    : residency.read(use.bytes, cause.because(onHost));
    giveResultsToHost();
    return true;
  }

  bool chooseHost(std::string_view reason) {
    if (!residency.empty() && !giveFootprintToHost())
      workspace.flush(cause.because(onHost));
    return reportHost(reason);
  }

  bool reportHost(std::string_view reason) {
    recordHostRun(site.account, reason);
    if (settings().logFallback)
      logLine(describe(loop) + " runs on the host: " + std::string(reason));
    if (settings().logPlan)
      logStep("run " + describe(loop) + " on the host");
    return request.rehearsal != nullptr;
  }

  bool fallBack(const Fallback &fallback) {
    auto message = [&](const char *what) { return describe(loop) + what + fallback.what(); };
    // The host is about to fail in the program's own words.
    if (settings().requireDevice && fallback.kind != Fallback::Kind::Failure)
      fatal(message(" cannot run on a device, and TORNADO_REQUIRE_DEVICE is set: "));
    if (fallback.kind == Fallback::Kind::Surprising && !request.loop.hasWarned.exchange(true) &&
        !settings().logFallback)
      warn(message(" runs on the host: "));
    site.executions.clear();
    workspace.flush(cause.because(onHost));
    return reportHost(fallback.what());
  }

  Uniforms &uniforms;
  std::vector<std::int64_t> &key;
  Workspace &workspace;
  Residency &residency;
  const LaunchRequest &request;
  const LoopModel &model;
  const bundle::Loop &loop;
  Site &site;
  Cause cause;
  std::unique_ptr<Evaluator> evaluator;
  std::optional<Footprint> footprint;
};

bool Launcher::launch(Workspace &workspace, const LaunchRequest &request) {
  return Run(*this, workspace, request).run();
}

} // namespace tornado::runtime
