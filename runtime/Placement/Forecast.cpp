#include "Placement/Forecast.h"

#include <algorithm>
#include <cmath>
#include <utility>

namespace tornado::runtime {

std::optional<Forecast> forecastFrom(tornado_progress &progress, std::span<const double> operands,
                                     double saving) {
  // The first two runs of a loop measure it, and two intervals are needed to judge a pace.
  constexpr unsigned long firstForecast = 4;
  // But a few long steps may be all that there are.
  constexpr double mostUnsteadiness = 0.1, savingOfLongStep = 0.1;
  tornado_sample now{saving, {}};
  for (std::size_t index = 0; index < operands.size() / 2; ++index)
    now.gaps[index] = std::abs(operands[2 * index] - operands[2 * index + 1]);
  if (progress.steps == 1)
    progress.first = progress.latest = now;
  tornado_sample before = std::exchange(progress.latest, now);
  bool isEarly = progress.steps < firstForecast;
  if (isEarly && saving - before.saving < savingOfLongStep)
    return std::nullopt;

  double steps = double(progress.steps), interval = steps / 2, left = INFINITY;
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
  double atEnd = saving + std::max(0.0, saving - before.saving) / interval * left;
  return Forecast{left, atEnd > 2 * progress.first.saving ? atEnd : 0, isEarly};
}

} // namespace tornado::runtime
