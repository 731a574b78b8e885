#include "Progress.h"

#include "Support/Text.h"
#include "tornado/Driver/Files.h"

#include <cmath>

#include <unistd.h>

namespace tornado::tune {

void Progress::say(const std::string &text) const {
  std::string clock = runtime::decimal(stopwatch.seconds(), 0);
  clock.insert(0, 4 - std::min<std::size_t>(clock.size(), 4), ' ');
  driver::writeAll(STDERR_FILENO, '[' + clock + " s] " + text + '\n');
}

void Progress::show(const std::string &stage, const Config &config,
                    const Measurement &measurement) const {
  say(stage + ": " +
      (measurement.isAccepted() ? formatSeconds(measurement.seconds) + " with " + describe(config)
                                : "rejected " + describe(config) + ": " + measurement.rejection));
}

std::string formatSeconds(double seconds) {
  const int places = seconds > 0 ? 2 - int(std::floor(std::log10(seconds))) : 0;
  return runtime::decimal(seconds, std::clamp(places, 0, 9)) + " s";
}

std::string counted(std::size_t count, const std::string &noun) {
  return std::to_string(count) + ' ' + noun + (count == 1 ? "" : "s");
}

} // namespace tornado::tune
