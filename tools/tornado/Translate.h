#ifndef TORNADO_TOOLS_TRANSLATE_H
#define TORNADO_TOOLS_TRANSLATE_H

#include "tornado/Driver/Words.h"

#include <string>

namespace tornado::driver {

struct TranslateRequest {
  std::string source;
  std::string output;
  std::string emit = "source";
  std::string buildFolder;
  Words flags;
  bool report = false;
  bool strict = false;
};

/// Runs `tornado translate`, and returns the exit status.
int translate(const TranslateRequest &request);

} // namespace tornado::driver

#endif
