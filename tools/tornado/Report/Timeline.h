#ifndef TORNADO_TOOLS_REPORT_TIMELINE_H
#define TORNADO_TOOLS_REPORT_TIMELINE_H

#include "Support/ProfileData.h"

namespace tornado::report {

/// An event, described for people.
struct Slice {
  runtime::EventKind kind;
  /// In nanoseconds, so that slices that touch do not overlap by rounding.
  std::int64_t start, duration;
  std::string title;
  /// Labels and values.
  std::vector<std::pair<std::string, std::string>> details;
};

struct Lane {
  std::string device, name;
  /// By start.
  std::vector<Slice> slices;
};

/// A lane for each queue of each device, for its copies each way, and for its builds. Events that
/// overlap in one of these get further lanes of the same name. A device's lanes are adjacent.
std::vector<Lane> lanesOf(const runtime::ProfileData &profile);

} // namespace tornado::report

#endif
