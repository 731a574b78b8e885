// `tornado tune`.
#ifndef TORNADO_TOOLS_TUNE_TUNE_H
#define TORNADO_TOOLS_TUNE_TUNE_H

#include "Comparison.h"
#include "Search.h"
#include "tornado/Driver/Words.h"

#include <iosfwd>

namespace tornado::tune {

struct Request {
  driver::Words command;
  /// The plot and the state are beside the output unless they are named.
  std::string output = "tuned.toml", plot, state;
  std::string input, reference;
  bool resume = false;
  double budgetSeconds = 240;
  std::optional<double> timeoutSeconds, hostTimeoutSeconds;
  SearchOptions search;
  ComparisonOptions comparison;
};

/// Prints progress on standard error. Throws std::runtime_error with a message for the user, or
/// driver::Interrupted once the best so far is written.
void run(Request request, std::ostream &standardOutput);

} // namespace tornado::tune

#endif
