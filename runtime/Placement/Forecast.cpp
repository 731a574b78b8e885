#include "Placement/Forecast.h"

#include <algorithm>
#include <cmath>
#include <utility>

namespace tornado::runtime {

/// The steps of a factorisation shrink as they go. This is the mean of those that are `left`, by
/// the work of a step in the last two intervals, of which the later had so many.
static double shareOfPresentWork(double before, double now, double interval, double left) {
  // A steeper fall comes from work that only some steps have.
  constexpr double highestPower = 4, betweenMiddles = 0.75;
  if (!(before > now))
    return 1;
  double stepsToNothing = now / (before - now) * betweenMiddles * interval;
  return stepsToNothing >= left                  ? 1 - left / stepsToNothing / 2
         : stepsToNothing >= left / highestPower ? stepsToNothing / left / 2
                                                 : 1;
}

std::optional<Forecast> forecastFrom(tornado_progress &progress, std::span<const double> operands,
                                     double saving, double work) {
  // The first two runs of a loop measure it, and two intervals are needed to judge a pace.
  constexpr unsigned long firstForecast = 4;
  // But a few long steps may be all that there are.
  constexpr double mostUnsteadiness = 0.1, savingOfLongStep = 0.1;
  tornado_sample now{saving, work, 0, {}};
  double steps = double(progress.steps), interval = steps / 2;
  if (progress.steps > 1)
    now.work_per_step = (work - progress.latest.work) / interval;
  for (std::size_t index = 0; index < operands.size() / 2; ++index)
    now.gaps[index] = std::abs(operands[2 * index] - operands[2 * index + 1]);
  if (progress.steps == 1)
    progress.first = progress.latest = now;
  tornado_sample before = std::exchange(progress.latest, now);
  bool isEarly = progress.steps < firstForecast;
  if (isEarly && saving - before.saving < savingOfLongStep)
    return std::nullopt;

  double left = INFINITY;
  bool isSteady = false;
  for (std::size_t index = 0; index < operands.size() / 2; ++index) {
    double pace = (before.gaps[index] - now.gaps[index]) / interval,
           mean = (progress.first.gaps[index] - now.gaps[index]) / (steps - 1);
    // Such a comparison may fail at any step.
    if (!(pace > 0))
      return std::nullopt;
    if (now.gaps[index] / pace < left) {
      left = now.gaps[index] / pace;
      isSteady = std::abs(pace - mean) <= mostUnsteadiness * mean;
    }
  }
  if (!isSteady)
    return std::nullopt;
  double atEnd =
      saving + std::max(0.0, saving - before.saving) / interval * left *
                   shareOfPresentWork(before.work_per_step, now.work_per_step, interval, left);
  return Forecast{left, atEnd > 2 * progress.first.saving ? atEnd : 0, isEarly};
}

} // namespace tornado::runtime
