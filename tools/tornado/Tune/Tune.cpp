#include "Tune.h"

#include "Plot.h"
#include "Support/Encoding.h"
#include "Support/Text.h"
#include "Surroundings.h"
#include "Survey.h"
#include "Verdict.h"
#include "tornado/Driver/Files.h"
#include "tornado/Driver/Messages.h"
#include "tornado/Driver/Signals.h"

#include <ostream>

namespace tornado::tune {
namespace {

std::string sentenceFor(const Verdict &verdict) {
  const std::string own = formatSeconds(verdict.winnerSeconds);
  const std::string runs =
      verdict.rounds == 1 ? "one new run" : "the median of " + counted(verdict.rounds, "new run");
  const std::string times =
      own + " against " + formatSeconds(verdict.defaultSeconds) + ", in " + runs + " of each";
  switch (verdict.kind) {
  case Verdict::Kind::Faster:
    return "The winner is " + runtime::decimal(verdict.defaultSeconds / verdict.winnerSeconds, 2) +
           " times as fast as the defaults: " + times + '.';
  case Verdict::Kind::NoFaster:
    return "The winner is no faster than the defaults beyond noise, so they stay: " + times + '.';
  case Verdict::Kind::WinnerRejected:
    return "The defaults stay, because the winner was rejected when it ran again: " +
           verdict.rejection + '.';
  case Verdict::Kind::DefaultsRejected:
    break;
  }
  return "The winner takes " + own + ", in " + runs +
         ". The defaults were rejected: " + verdict.rejection + '.';
}

class Tuner {
public:
  Tuner(const Request &request, std::ostream &standardOutput)
      : request(request), standardOutput(standardOutput), comparison(request.comparison),
        runner(request.command, request.input, comparison), progress(request.budgetSeconds) {}

  void run() {
    const Machine machine = findMachine();
    driver::deferSignals();
    request.resume ? resume() : start(machine);

    const GeneTable table(state.loops, machine);
    announce(table);
    Search search(table, request.search, state.measurements);
    auto measureCandidate = [&](const Config &config) {
      return measure(config, search.history().size());
    };
    try {
      while (search.advance(measureCandidate))
        saveNews();
      keep(search.history());
      conclude();
    } catch (const driver::Interrupted &) {
      keep(search.history());
      if (const auto *best = bestOf(state.measurements))
        deliver(best->first, "The search was interrupted, and --resume continues it. The best so "
                             "far took " +
                                 formatSeconds(best->second.seconds) + " in one run.");
      throw;
    }
  }

private:
  void start(const Machine &machine) {
    if (driver::isRegularFile(request.state))
      driver::printNote("this search replaces the one in " + runtime::inQuotes(request.state) +
                        ", which --resume would continue");
    const Conditions conditions = conditionsOf(request);
    try {
      state = survey(request, machine, runner, progress);
    } catch (const driver::Interrupted &) {
      driver::printNote("interrupted before the search began, so nothing was written");
      throw;
    }
    state.conditions = conditions;
    saveNews();
  }

  void resume() try {
    state = parseState(driver::readFile(request.state), conditionsOf(request));
    savedCount = state.measurements.size();
    progress.say("resuming with " + counted(savedCount, "genome") + " measured");
  } catch (const std::invalid_argument &error) {
    throw driver::Error("cannot resume from " + runtime::inQuotes(request.state) + ": " +
                        error.what() + "; leave out --resume to start again");
  }

  void announce(const GeneTable &table) const {
    std::string names;
    for (const auto &[name, variants] : state.loops)
      names.append(names.empty() ? "" : ", ").append(runtime::printable(name));
    progress.say("searching " + counted(table.genes().size(), "gene") + " of " +
                 counted(state.loops.size(), "loop") + ": " + names);
  }

  const std::string &commandLine() const { return state.conditions.at("the command"); }
  const Measurement &defaults() const { return state.measurements.at({}); }

  /// How long it takes to run the best so far and the defaults once each, with a margin.
  double roundSeconds() const {
    const auto *best = bestOf(state.measurements);
    return 1.2 * ((best ? best->second.wallSeconds : 0) + defaults().wallSeconds);
  }

  /// Keeps back the time for the verdict.
  double secondsToSearch() const {
    const double wanted = std::min(verdictRounds * roundSeconds(), request.budgetSeconds / 4);
    return progress.secondsLeft() - std::max(roundSeconds(), wanted);
  }

  double limitFor(const Config &config, double usualSeconds) const {
    return request.timeoutSeconds.value_or(runner.limitFor(config, usualSeconds));
  }

  /// Gives nothing if the budget ends first, which says nothing against the genome.
  std::optional<Run> tryRun(const Config &config, double usualSeconds) {
    const double limit = limitFor(config, usualSeconds), left = secondsToSearch();
    if (left <= 0)
      return std::nullopt;
    Run run = runner.run(config, std::min(limit, left));
    return run.timedOut && left < limit ? std::nullopt : std::optional(std::move(run));
  }

  std::optional<Measurement> measure(const Config &config, std::size_t generation) {
    const auto *best = bestOf(state.measurements);
    const double usual = best ? best->second.wallSeconds
                              : std::max(defaults().wallSeconds, request.budgetSeconds / 10);
    std::optional<Run> run = tryRun(config, usual);
    if (run && run->builtKernels() && runner.judge(*run, state.reference).isAccepted()) {
      // Builds may overlap other work, so taking them off flatters a genome. That will do for one
      // that is far behind even so.
      constexpr double farBehind = 1.25;
      const double net = run->seconds - run->profile->totals.buildSeconds;
      if (net > farBehind * usual && !comparison.readsTime())
        run->seconds = net;
      else
        run = tryRun(config, usual);
    }
    if (!run) {
      progress.say("the time for searching is used up");
      cutGeneration = generation;
      return std::nullopt;
    }
    Measurement measured = runner.judge(*run, state.reference);
    const bool isBest = measured.isAccepted() && (!best || measured.seconds < best->second.seconds);
    progress.show("generation " + std::to_string(generation) + (isBest ? ", best" : ""), config,
                  measured);
    return measured;
  }

  /// Without a profile, as the program will be used.
  Measurement measureAgain(const Config &config) {
    const double limit = limitFor(config, state.measurements.at(config).wallSeconds);
    Measurement measured = runner.judge(runner.run(config, limit, false), state.reference);
    progress.show("check", config, measured);
    return measured;
  }

  void conclude() {
    while (const auto *best = bestOf(state.measurements)) {
      const Config &winner = best->first;
      if (winner.empty())
        return deliver({}, "Nothing was faster than the defaults, so they stay.");
      const Verdict verdict = remeasure(
          winner, defaults().rejection, [&](const Config &config) { return measureAgain(config); },
          [&] { return progress.secondsLeft() > roundSeconds(); });
      if (verdict.kind == Verdict::Kind::WinnerRejected) {
        state.measurements.at(winner).rejection = verdict.rejection;
        save();
        if (progress.secondsLeft() > 0 || !defaults().isAccepted())
          continue;
      }
      return deliver(verdict.keepsWinner() ? winner : Config(), sentenceFor(verdict));
    }
    throw driver::Error("every genome was rejected, so " + runtime::inQuotes(request.output) +
                        " was not written");
  }

  void save() {
    replaceFile(request.state, formatState(state));
    savedCount = state.measurements.size();
  }

  void saveNews() {
    if (state.measurements.size() != savedCount)
      save();
  }

  void keep(const History &history) {
    saveNews();
    replaceFile(request.plot, formatPlot(history, defaults(), commandLine()));
  }

  void deliver(const Config &config, const std::string &finding) {
    const std::size_t rejected = std::ranges::count_if(
        state.measurements, [](const auto &entry) { return !entry.second.isAccepted(); });
    driver::Words summary = {finding,
                             "Measured " + counted(state.measurements.size(), "genome") +
                                 ", and rejected " + std::to_string(rejected) + '.',
                             "Results were compared with " + state.referenceSource + '.'};
    if (cutGeneration)
      summary.push_back("The budget ended the search in generation " +
                        std::to_string(cutGeneration) + ", from where --resume continues.");
    std::string toml = "# tornado tune -- " + commandLine() + '\n';
    for (const std::string &line : summary)
      toml.append("# ").append(line).append("\n");
    replaceFile(request.output, toml + formatToml(config));

    for (const std::string &line : summary)
      standardOutput << line << '\n';
    standardOutput << "Wrote " << runtime::inQuotes(request.output) << " for TORNADO_CONFIG, with "
                   << describe(config) << ".\n"
                   << "The plot is in " << runtime::inQuotes(request.plot) << ".\n"
                   << std::flush;
  }

  const Request &request;
  std::ostream &standardOutput;
  const Comparison comparison;
  Runner runner;
  Progress progress;
  State state;
  std::size_t savedCount = 0;
  /// The generation in which the time ran out, or 0.
  std::size_t cutGeneration = 0;
};

} // namespace

void run(Request request, std::ostream &standardOutput) {
  prepareRequest(request);
  Tuner(request, standardOutput).run();
}

} // namespace tornado::tune
