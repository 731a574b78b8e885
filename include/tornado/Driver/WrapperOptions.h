#ifndef TORNADO_DRIVER_WRAPPEROPTIONS_H
#define TORNADO_DRIVER_WRAPPEROPTIONS_H

#include "tornado/Driver/Words.h"

#include <string>

namespace tornado::driver {

struct WrapperOptions {
  bool report = false;
  bool strict = false;
  bool staticRuntime = false;
  bool wholeProgram = false, separateFiles = false;
  bool libraries = false;
  bool fromOpenMp = false, fromOpenAcc = false, fromStdPar = false;
  bool automatic = false;
  bool help = false;
  bool version = false;
};

bool isWrapperOption(std::string_view word);

/// Removes the `--tornado-*` options from `words`, and returns them with those of TORNADO_FLAGS.
WrapperOptions takeWrapperOptions(Words &words);

/// A line for each option.
std::string describeWrapperOptions();

} // namespace tornado::driver

#endif
