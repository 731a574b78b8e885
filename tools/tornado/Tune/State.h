// All that a search has learnt, and the file from which it resumes.
#ifndef TORNADO_TOOLS_TUNE_STATE_H
#define TORNADO_TOOLS_TUNE_STATE_H

#include "Comparison.h"
#include "Genes.h"
#include "Measurement.h"

namespace tornado::tune {

/// What the measurements depend on, by a name that messages can use.
using Conditions = std::map<std::string, std::string>;

struct State {
  Conditions conditions;
  Printed reference;
  /// Ends the sentence "Results were compared with ...".
  std::string referenceSource;
  TunedLoops loops;
  Measurements measurements;
};

std::string formatState(const State &state);

/// Throws std::invalid_argument, with a message for the user, if the text is damaged, of another
/// version, or for other conditions.
State parseState(std::string_view text, const Conditions &conditions);

std::string fingerprintOf(std::string_view bytes);

} // namespace tornado::tune

#endif
