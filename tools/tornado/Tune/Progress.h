// The time budget, and the lines that show how it is spent.
#ifndef TORNADO_TOOLS_TUNE_PROGRESS_H
#define TORNADO_TOOLS_TUNE_PROGRESS_H

#include "Measurement.h"
#include "Support/Stopwatch.h"

namespace tornado::tune {

class Progress {
public:
  explicit Progress(double budgetSeconds) : budgetSeconds(budgetSeconds) {}

  double secondsLeft() const { return budgetSeconds - stopwatch.seconds(); }
  void extendBudget(double seconds) { budgetSeconds += seconds; }

  void say(const std::string &text) const;
  void show(const std::string &stage, const Config &config, const Measurement &measurement) const;

private:
  runtime::Stopwatch stopwatch;
  double budgetSeconds;
};

/// With three digits or more, and the unit.
std::string formatSeconds(double seconds);

/// As in "1 loop" and "2 loops".
std::string counted(std::size_t count, const std::string &noun);

} // namespace tornado::tune

#endif
