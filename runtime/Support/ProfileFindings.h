// What a profile says about why a program is not faster.
#ifndef TORNADO_RUNTIME_SUPPORT_PROFILEFINDINGS_H
#define TORNADO_RUNTIME_SUPPORT_PROFILEFINDINGS_H

#include "Support/ProfileData.h"

namespace tornado::runtime {

/// With the profile's start-up, builds, copies, kernels and loops on the host, and less the
/// overlap, these add up to the run.
struct RestOfRun {
  explicit RestOfRun(const ProfileData &profile);

  double ownCode = 0, overhead = 0;
  /// The drivers' work for which the program did not wait.
  double overlap = 0;
};

struct Finding {
  /// The most that the cure could save.
  double seconds = 0;
  /// Empty if it is about the whole program.
  std::string place;
  std::string problem, cure;
};

/// The few that would save most time, in that order.
std::vector<Finding> findingsOf(const ProfileData &profile);

} // namespace tornado::runtime

#endif
