#ifndef TORNADO_RUNTIME_SUPPORT_PROFILE_H
#define TORNADO_RUNTIME_SUPPORT_PROFILE_H

#include <cstdint>
#include <string>
#include <string_view>

namespace tornado::runtime {

/// One execution of a marked loop.
struct RunRecord {
  bool onDevice = false;
  std::string_view device;
  /// Why it ran on the host.
  std::string_view reason;
  std::uint64_t bytesToDevice = 0, bytesToHost = 0;
  unsigned kernelBuilds = 0;
  double buildSeconds = 0, kernelSeconds = 0, copySeconds = 0;
};

struct RunTotals {
  std::uint64_t deviceRuns = 0, hostRuns = 0, bytesToDevice = 0, bytesToHost = 0, kernelBuilds = 0;
  double buildSeconds = 0, kernelSeconds = 0, copySeconds = 0;

  RunTotals &operator+=(const RunTotals &other);
};

struct LoopSummary {
  std::string name, instantiation, file;
  unsigned line = 0;
  /// The last device used, and the last reason given for a run on the host.
  std::string device, reason;
  RunTotals totals;
};

class LoopProfile {
public:
  explicit LoopProfile(LoopSummary &summary) : summary(summary) {}

  /// Thread-safe, and does nothing unless a profile is wanted.
  void record(const RunRecord &run);

private:
  LoopSummary &summary;
};

/// The same arguments give the same entry, which lives as long as the process.
LoopProfile &profileLoop(std::string_view name, std::string_view instantiation,
                         std::string_view file, unsigned line);

/// Counts time spent finding platforms and creating contexts.
void recordStartup(double seconds);

/// Reads the settings, and makes this process the one that reports at exit. Idempotent.
void startProfile();

} // namespace tornado::runtime

#endif
