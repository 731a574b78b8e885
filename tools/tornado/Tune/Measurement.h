// What running the command with some properties showed.
#ifndef TORNADO_TOOLS_TUNE_MEASUREMENT_H
#define TORNADO_TOOLS_TUNE_MEASUREMENT_H

#include "Config.h"

#include <functional>
#include <optional>

namespace tornado::tune {

struct Measurement {
  /// What is minimised: the run's own time, or the one that the program printed.
  double seconds = 0;
  /// How long the run took, which time limits are based on.
  double wallSeconds = 0;
  /// Empty if the run succeeded with the right results.
  std::string rejection = {};

  bool isAccepted() const { return rejection.empty(); }
};

using Measurements = std::map<Config, Measurement>;

/// Gives nothing when the time is up.
using Measurer = std::function<std::optional<Measurement>(const Config &)>;

/// Null if all were rejected.
inline const Measurements::value_type *bestOf(const Measurements &measurements) {
  const Measurements::value_type *best = nullptr;
  for (const auto &entry : measurements)
    if (entry.second.isAccepted() && (!best || entry.second.seconds < best->second.seconds))
      best = &entry;
  return best;
}

} // namespace tornado::tune

#endif
