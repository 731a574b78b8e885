// The functions of <tornado/opencl.h> that the compiler has to know.
#ifndef TORNADO_SUPPORT_OPENCLTASKS_H
#define TORNADO_SUPPORT_OPENCLTASKS_H

#include <string_view>

namespace tornado {

/// Starts each TORNADO_LAUNCH, so a function that calls it needs guards.
constexpr std::string_view launchStart = "tornado_begin_launch";

/// Runs a hand-written task, and takes over data on a device as a guarded function does. The typed
/// functions around it have no guards of their own: they are part of the launch's statement.
constexpr std::string_view openClTaskEntry = "tornado_run_opencl";

} // namespace tornado

#endif
