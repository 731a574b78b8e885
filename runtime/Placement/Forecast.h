// What a time loop will save, from how fast the two sides of its condition close in on each other.
#ifndef TORNADO_RUNTIME_PLACEMENT_FORECAST_H
#define TORNADO_RUNTIME_PLACEMENT_FORECAST_H

#include "tornado/runtime.h"

#include <optional>
#include <span>

namespace tornado::runtime {

struct Forecast {
  double stepsLeft = 0;
  /// What the device will have saved in all, once the loop ends. It is 0 if the loop is only a
  /// small part of the program so far, as one that is run again and again.
  double saving = 0;
  /// Whether it rests on one step, which cannot show that the pace is steady.
  bool isEarly = false;
};

/// Takes a sample at a step whose number is a power of two. `operands` are the two sides of each
/// comparison, and `saving` and `work` are those of all loops so far. Gives nothing unless the
/// comparison that will end the loop has a steady pace.
std::optional<Forecast> forecastFrom(tornado_progress &progress, std::span<const double> operands,
                                     double saving, double work);

} // namespace tornado::runtime

#endif
