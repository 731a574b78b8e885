#include "Runner.h"

#include "Child.h"
#include "Progress.h"
#include "Report/ProfileReader.h"
#include "Support/Encoding.h"
#include "Support/Text.h"

#include <cmath>
#include <cstring>

namespace tornado::tune {
namespace {

std::string failureOf(const TimedOutcome &outcome) {
  if (outcome.timedOut)
    return "it was stopped after " + formatSeconds(outcome.seconds);
  if (outcome.succeeded())
    return {};
  std::string text = outcome.signal ? "it was ended by signal " + std::to_string(outcome.signal) +
                                          " (" + strsignal(outcome.signal) + ")"
                                    : "it exited with status " + std::to_string(outcome.status);
  constexpr std::size_t longestQuote = 200;
  const std::string errors = runtime::trimmed(outcome.errors);
  if (!errors.empty())
    text += " after " + runtime::inQuotes(errors.substr(errors.rfind('\n') + 1, longestQuote));
  return text;
}

std::optional<runtime::ProfileData> profileAt(const std::string &path) try {
  return report::parseProfile(driver::tryReadFile(path).value_or(""));
} catch (const std::invalid_argument &) {
  return std::nullopt;
}

/// The settings whose first use may start a compiler that no earlier run has shown the speed of.
std::set<std::string> compilersOf(const Config &config) {
  std::set<std::string> compilers;
  for (const auto &[loop, values] : config)
    for (const auto &[key, value] : values)
      if ((key == "device" && value != "host") || (key == "library" && value == "on"))
        compilers.insert(value);
  return compilers;
}

} // namespace

bool Run::builtKernels() const {
  // PoCL also compiles for each new size of work-group, which takes longer than any loading.
  constexpr double longestLoad = 0.1;
  return profile && (profile->totals.kernelBuilds || profile->totals.buildSeconds > longestLoad);
}

Runner::Runner(driver::Words command, std::string input, const Comparison &comparison)
    : command(std::move(command)), input(input.empty() ? "/dev/null" : std::move(input)),
      comparison(comparison) {}

Run Runner::run(const Config &config, double limitSeconds, bool isProfiled) {
  driver::TemporaryFolder folder;
  const std::string settings = folder.newPath("tried.toml"), profile = folder.newPath("run.json");
  driver::writeFile(settings, formatToml(config));
  const driver::Words environment = {"TORNADO_CONFIG=" + settings,
                                     "TORNADO_PROFILE=" + (isProfiled ? profile : "0"),
                                     "TORNADO_LOG="};
  const TimedOutcome outcome = runChild({command, input, environment}, limitSeconds);

  Run run = {outcome.seconds,
             outcome.timedOut,
             failureOf(outcome),
             {runtime::validUtf8(outcome.output), runtime::validUtf8(outcome.errors)},
             profileAt(profile)};
  warmed.merge(compilersOf(config));
  if (run.profile)
    longestBuildSeconds = std::max(longestBuildSeconds, run.profile->totals.buildSeconds);
  return run;
}

Measurement Runner::judge(const Run &run, const Printed &reference) const {
  Measurement measurement = {run.seconds, run.seconds, run.failure};
  if (measurement.isAccepted())
    measurement.rejection = comparison.difference(reference, run.printed);
  if (measurement.isAccepted() && comparison.readsTime()) {
    const double printed = comparison.printedTime(run.printed);
    if (printed > 0 && std::isfinite(printed))
      measurement.seconds = printed;
    else
      measurement.rejection = "it printed no time above 0 after a match of --time-from";
  }
  return measurement;
}

double Runner::limitFor(const Config &config, double usualSeconds) const {
  constexpr double slowdown = 2, spareSeconds = 2, secondsPerKernel = 1, firstUseSeconds = 20;
  const double builds = std::max(longestBuildSeconds, secondsPerKernel * double(config.size()));
  return slowdown * usualSeconds + spareSeconds + builds +
         (std::ranges::includes(warmed, compilersOf(config)) ? 0 : firstUseSeconds);
}

} // namespace tornado::tune
