// The fastest of many single measurements is partly luck, so it has to win again.
#ifndef TORNADO_TOOLS_TUNE_VERDICT_H
#define TORNADO_TOOLS_TUNE_VERDICT_H

#include "Measurement.h"

namespace tornado::tune {

constexpr unsigned verdictRounds = 5;

struct Verdict {
  enum class Kind { Faster, NoFaster, WinnerRejected, DefaultsRejected };
  Kind kind = Kind::NoFaster;
  unsigned rounds = 0;
  /// Medians.
  double winnerSeconds = 0, defaultSeconds = 0;
  std::string rejection;

  bool keepsWinner() const { return kind == Kind::Faster || kind == Kind::DefaultsRejected; }
};

/// Runs the two in turn, until the rounds or the time are used up. Defaults that are rejected, or
/// were by `defaultsRejection`, do not run again.
Verdict remeasure(const Config &winner, const std::string &defaultsRejection,
                  const std::function<Measurement(const Config &)> &measure,
                  const std::function<bool()> &hasTimeForRound);

} // namespace tornado::tune

#endif
