// A finished profile, as the runtime writes it and `tornado report` reads it.
#ifndef TORNADO_RUNTIME_SUPPORT_PROFILEDATA_H
#define TORNADO_RUNTIME_SUPPORT_PROFILEDATA_H

#include "Support/Profile.h"

#include <array>
#include <optional>
#include <string>
#include <vector>

namespace tornado::runtime {

constexpr unsigned profileVersion = 1;

struct RunTotals {
  std::uint64_t deviceRuns = 0, hostRuns = 0, bytesToDevice = 0, bytesToHost = 0, kernelBuilds = 0;
  double kernelSeconds = 0, copySeconds = 0, buildSeconds = 0;
  std::uint64_t launches = 0, plans = 0;
  double hostSeconds = 0, overheadSeconds = 0;
};

struct LoopSummary {
  std::string name, instantiation, file;
  unsigned line = 0;
  /// The last device that ran it, and the last reason for a run on the host.
  std::string device, reason;
  std::vector<std::string> devices;
  RunTotals totals;
  LoopVariants variants;
};

struct ScheduleSummary {
  std::string name;
  std::uint64_t executions = 0;
  std::vector<std::string> devices;
  RunTotals totals;
};

/// All the copies that one line forced of one array, in one direction and for one cause.
struct CopySummary {
  std::string file;
  unsigned line = 0;
  std::string array, device, cause;
  bool isToDevice = false;
  std::uint64_t count = 0, bytes = 0;
  double seconds = 0;
};

enum class EventKind { Kernel, Copy, Build, Startup };
constexpr std::array<std::string_view, 4> eventKindNames = {"kernel", "copy", "build", "startup"};

struct TimelineEvent {
  EventKind kind = EventKind::Kernel;
  Period period;
  std::string device;
  unsigned queue = 0;
  std::uint64_t bytes = 0;
  /// Indices into the profile's lists.
  std::optional<std::size_t> loop, schedule, copy;
};

struct ProfileData {
  /// More than the sum of the loops, if some cost was charged to none.
  RunTotals totals;
  double startupSeconds = 0;
  /// From the loading of the runtime to the exit. 0 if the profile does not say.
  double runSeconds = 0;
  /// The program's time inside the runtime, and the part of it that it waited for a driver.
  double runtimeSeconds = 0, waitSeconds = 0;
  /// The most memory that was held on devices, and the most of the program's data that was there.
  std::uint64_t peakDeviceBytes = 0, peakDataBytes = 0;
  std::vector<LoopSummary> loops;
  std::vector<ScheduleSummary> schedules;
  std::vector<CopySummary> copies;
  std::vector<TimelineEvent> events;
  std::uint64_t eventsLeftOut = 0;
};

} // namespace tornado::runtime

#endif
