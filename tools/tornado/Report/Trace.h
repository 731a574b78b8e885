#ifndef TORNADO_TOOLS_REPORT_TRACE_H
#define TORNADO_TOOLS_REPORT_TRACE_H

#include "Support/ProfileData.h"

namespace tornado::report {

/// The timeline in Chrome's trace event format, with a process for each device and a thread for
/// each lane.
std::string formatTrace(const runtime::ProfileData &profile);

} // namespace tornado::report

#endif
