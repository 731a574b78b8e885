// Runs the command with given properties, and judges the run.
#ifndef TORNADO_TOOLS_TUNE_RUNNER_H
#define TORNADO_TOOLS_TUNE_RUNNER_H

#include "Comparison.h"
#include "Measurement.h"
#include "Support/ProfileData.h"
#include "tornado/Driver/Words.h"

#include <set>

namespace tornado::tune {

struct Run {
  double seconds = 0;
  bool timedOut = false;
  /// Empty if it exited with status 0.
  std::string failure;
  Printed printed;
  std::optional<runtime::ProfileData> profile;

  /// Whether the same run would be faster the next time, for its kernels being cached.
  bool builtKernels() const;
};

class Runner {
public:
  /// `input` is the file for standard input, or empty.
  Runner(driver::Words command, std::string input, const Comparison &comparison);

  Run run(const Config &config, double limitSeconds, bool isProfiled = true);

  Measurement judge(const Run &run, const Printed &reference) const;

  /// How long a run may take beside one of `usualSeconds`, with time to build its kernels.
  double limitFor(const Config &config, double usualSeconds) const;

private:
  driver::Words command;
  std::string input;
  const Comparison &comparison;
  double longestBuildSeconds = 0;
  /// The devices, and the libraries, that a run has been given the time to build for.
  std::set<std::string> warmed;
};

} // namespace tornado::tune

#endif
