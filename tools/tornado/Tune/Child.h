// One run of the command, which unlike a compiler may hang and may start others.
#ifndef TORNADO_TOOLS_TUNE_CHILD_H
#define TORNADO_TOOLS_TUNE_CHILD_H

#include "tornado/Driver/Process.h"

namespace tornado::tune {

struct TimedOutcome : driver::Outcome {
  double seconds = 0;
  bool timedOut = false;
};

/// Runs the command in a process group of its own, and leaves nothing of that group running, also
/// when it throws driver::Interrupted.
TimedOutcome runChild(const driver::Command &command, double limitSeconds);

} // namespace tornado::tune

#endif
