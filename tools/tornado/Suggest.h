#ifndef TORNADO_TOOLS_SUGGEST_H
#define TORNADO_TOOLS_SUGGEST_H

#include "tornado/Driver/Words.h"

#include <string>

namespace tornado::driver {

struct SuggestRequest {
  /// All those of the build folder, if there are none.
  Words sources;
  std::string buildFolder;
  Words flags;
};

/// Runs `tornado suggest`, and returns the exit status.
int suggest(const SuggestRequest &request);

} // namespace tornado::driver

#endif
