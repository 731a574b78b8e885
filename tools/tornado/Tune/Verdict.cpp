#include "Verdict.h"

#include <algorithm>
#include <vector>

namespace tornado::tune {

static double medianOf(std::vector<double> values) {
  std::ranges::sort(values);
  return values.empty() ? 0 : (values[(values.size() - 1) / 2] + values[values.size() / 2]) / 2;
}

Verdict remeasure(const Config &winner, const std::string &defaultsRejection,
                  const std::function<Measurement(const Config &)> &measure,
                  const std::function<bool()> &hasTimeForRound) {
  Verdict verdict = {.rejection = defaultsRejection};
  std::vector<double> ofWinner, ofDefaults;
  unsigned losses = 0;
  do {
    const Measurement own = measure(winner);
    if (!own.isAccepted())
      return {.kind = Verdict::Kind::WinnerRejected, .rejection = own.rejection};
    ofWinner.push_back(own.seconds);
    if (verdict.rejection.empty()) {
      const Measurement other = measure({});
      verdict.rejection = other.rejection;
      ofDefaults.push_back(other.seconds);
      losses += own.seconds >= other.seconds;
    }
  } while (++verdict.rounds < verdictRounds && hasTimeForRound());

  constexpr double leastGain = 1.02;
  verdict.winnerSeconds = medianOf(ofWinner);
  verdict.defaultSeconds = medianOf(ofDefaults);
  if (!verdict.rejection.empty())
    verdict.kind = Verdict::Kind::DefaultsRejected;
  else if (losses <= verdict.rounds / verdictRounds &&
           verdict.winnerSeconds * leastGain <= verdict.defaultSeconds)
    verdict.kind = Verdict::Kind::Faster;
  return verdict;
}

} // namespace tornado::tune
