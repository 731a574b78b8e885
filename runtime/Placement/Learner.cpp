#include "Placement/Learner.h"

#include "Residency/Journal.h"
#include "Support/Lazy.h"
#include "Support/Settings.h"
#include "Support/Shield.h"

#include <cmath>

#include <unistd.h>

namespace tornado::runtime {
namespace {

constinit ForkSafeMutex strategyMutex;
/// The process that has made the `Learner`. Its forked children store nothing.
constinit std::atomic<pid_t> learningProcess = 0;

struct Learner {
  Learner()
      : store(isMeasuring() ? settings().cacheDir : "", Circumstances::ofThisProcess()),
        strategy(store.load(), store.circumstances.command, store.circumstances.cores) {
    learningProcess = getpid();
  }

  HistoryStore store;
  Strategy strategy;
};

Learner &learner() {
  static constinit Lazy<Learner> instance;
  return instance.get([] { return Learner(); });
}

void storeHistory(bool isOver) {
  if (learningProcess != getpid() || !isMeasuring() || !SharedStrategy()->hasLearned())
    return;
  const HistoryStore &store = learner().store;
  History stored = store.load();
  History summary = SharedStrategy()->summary(stored, isOver);
  store.save(std::move(summary));
}

/// After the program's own exit handlers, which may have marked loops.
__attribute__((destructor(101))) void storeHistoryAtExit() {
  if (learningProcess == getpid())
    shielded([] { storeHistory(true); });
}

} // namespace

SharedStrategy::SharedStrategy() : strategy(learner().strategy), lock(strategyMutex) {}

void sampleProgress(tornado_progress &progress, std::span<const double> operands,
                    bool mayEndSooner) {
  // Until a loop has been weighed, there is no reason to read the history.
  bool isLearning = learningProcess != 0 && isMeasuring();
  double saving = 0, work = 0;
  if (isLearning) {
    SharedStrategy strategy;
    saving = strategy->savingSoFar();
    work = strategy->workSoFar();
  }
  std::optional<Forecast> forecast = forecastFrom(progress, operands, saving, work);
  bool isCeiling = mayEndSooner || (forecast && forecast->isEarly);
  if (forecast && forecast->saving > 0)
    isCeiling ? SharedStrategy()->expectAtMost(forecast->saving)
              : SharedStrategy()->expect(forecast->saving);
  if (forecast && isLearning && settings().logPlan)
    logStep((isCeiling ? "expect at most " : "expect ") +
            std::to_string(std::llround(forecast->stepsLeft)) + " more steps after " +
            std::to_string(progress.steps));
}

void storeHistoryIfDue(double now) {
  constexpr double firstPause = 0.5, longestPause = 60;
  static constinit std::atomic<double> due = firstPause;
  if (double seen = due;
      now >= seen && due.compare_exchange_strong(seen, now + std::min(now, longestPause)))
    storeHistory(false);
}

} // namespace tornado::runtime
