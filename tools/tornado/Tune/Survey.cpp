#include "Survey.h"

#include "Support/Encoding.h"
#include "tornado/Driver/Files.h"
#include "tornado/Driver/Messages.h"

namespace tornado::tune {
namespace {

using driver::Error;
using driver::printWarning;

constexpr const char *comparisonAdvice =
    "; --ignore PATTERN leaves out lines such as timings, and --tolerance allows for rounding";

class Surveyor {
public:
  Surveyor(const Request &request, Runner &runner, Progress &progress)
      : request(request), comparison(request.comparison), runner(runner), progress(progress) {}

  State run(const Machine &machine) {
    runDefaults();
    if (request.reference.empty())
      runHost();
    else
      readReference();
    if (comparison.isBlank(state.reference))
      printWarning("there is no output to compare, so only the exit status shows a wrong run");
    if (const Measurement &measured = record({}, defaults); !measured.isAccepted())
      printWarning("the defaults are rejected: " + measured.rejection);
    findLoops(allOn(machine.devices.front()));
    return std::move(state);
  }

private:
  /// The second run has its kernels from the cache, and shows lines that change by themselves.
  void runDefaults() {
    progress.say("running the defaults");
    const Run first = runner.run({}, progress.secondsLeft());
    if (first.timedOut)
      throw Error("one run of the command takes more than the budget; raise --budget, or tune a "
                  "smaller problem");
    if (first.failure.empty() && !first.profile)
      throw Error("the command wrote no profile; it must run a program that was built with "
                  "Tornado, has marked loops, and ends with exit or by returning from main");
    defaults = first.failure.empty() ? runner.run({}, progress.secondsLeft()) : first;
    if (defaults.timedOut)
      defaults = first;
    if (defaults.failure.empty())
      variation = comparison.difference(first.printed, defaults.printed);
    if (!variation.empty())
      printWarning("two runs with the defaults differ: " + variation + comparisonAdvice);
  }

  void readReference() {
    state.reference = {
        runtime::validUtf8(runtime::withoutByteOrderMark(driver::readFile(request.reference)))};
    state.referenceSource = runtime::inQuotes(request.reference);
  }

  void runHost() {
    constexpr double shareOfBudget = 0.2;
    const double limit = request.hostTimeoutSeconds.value_or(shareOfBudget * request.budgetSeconds);
    progress.say("running on the host for the right results, for up to " + formatSeconds(limit));
    const Run host = runner.run(allOn("host"), limit);
    if (request.hostTimeoutSeconds)
      progress.extendBudget(host.seconds);
    if (host.timedOut)
      trustDefaults(limit);
    else
      trustHost(host, limit);
    const Measurement &measured = record(allOn("host"), host);
    if (!host.timedOut && !measured.isAccepted())
      throw Error("the run on the host cannot be used: " + measured.rejection);
  }

  void trustHost(const Run &host, double limit) {
    if (!host.failure.empty())
      throw Error("the command fails on the host: " + host.failure);
    state.reference = host.printed;
    state.referenceSource = "the run on the host";
    if (host.profile && host.profile->totals.deviceRuns)
      state.referenceSource += ", in which the program itself put some loops on a device";
    if (!defaults.profile)
      defaults.profile = host.profile;
    if (!defaults.failure.empty() || comparison.difference(host.printed, defaults.printed).empty())
      return;
    // If the host does not agree with itself, nothing will.
    const Run again = runner.run(allOn("host"), limit);
    if (const std::string difference = comparison.difference(host.printed, again.printed);
        again.failure.empty() && !difference.empty())
      throw Error("two runs on the host differ: " + difference + comparisonAdvice);
  }

  void trustDefaults(double limit) {
    const std::string problem = "the host did not finish in " + formatSeconds(limit);
    const std::string advice = "; --host-timeout waits longer, and --reference takes saved output";
    if (!defaults.failure.empty())
      throw Error(problem + ", and the defaults fail: " + defaults.failure + advice);
    if (!variation.empty())
      throw Error(problem + ", and two runs with the defaults differ: " + variation +
                  comparisonAdvice);
    printWarning(problem + ", so results are compared with those of the defaults" + advice);
    state.reference = defaults.printed;
    state.referenceSource = "the run with the defaults, and not with the host: " + problem;
  }

  /// Only a device's time is profiled, so the shares come from a run with all loops there.
  void findLoops(const Config &onDevice) {
    auto runOnDevice = [&] {
      const double limit = runner.limitFor(onDevice, defaults.seconds);
      return runner.run(onDevice, request.timeoutSeconds.value_or(limit));
    };
    Run run = runOnDevice();
    if (run.builtKernels())
      run = runOnDevice();
    // The loop that spoils the results may be a short one.
    constexpr double leastShare = 0.01;
    if (record(onDevice, run).isAccepted() && run.profile)
      state.loops = chooseLoops(*run.profile, leastShare);
    else if (run.profile || defaults.profile)
      state.loops = chooseLoops(run.profile ? *run.profile : *defaults.profile, 0);
    else
      throw Error("the command fails with the defaults: " + defaults.failure);
    if (state.loops.empty())
      throw Error("the command ran no loop that can run on a device; TORNADO_PROFILE=1 says why");
  }

  const Measurement &record(const Config &config, const Run &run) {
    const Measurement &measured = state.measurements[config] = runner.judge(run, state.reference);
    progress.show("start", config, measured);
    return measured;
  }

  const Request &request;
  const Comparison comparison;
  Runner &runner;
  Progress &progress;
  Run defaults;
  /// How two runs with the defaults differed.
  std::string variation;
  State state;
};

} // namespace

State survey(const Request &request, const Machine &machine, Runner &runner, Progress &progress) {
  return Surveyor(request, runner, progress).run(machine);
}

} // namespace tornado::tune
