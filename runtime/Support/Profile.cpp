#include "Support/Profile.h"

#include "Support/Files.h"
#include "Support/ForkSafeMutex.h"
#include "Support/Lazy.h"
#include "Support/Messages.h"
#include "Support/ProfileFormat.h"
#include "Support/Settings.h"

#include <cstdlib>
#include <cstring>
#include <map>
#include <tuple>
#include <vector>

#include <fcntl.h>

namespace tornado::runtime {
namespace {

struct Entry {
  LoopSummary summary;
  LoopProfile profile{summary};
};

struct Registry {
  /// By file, line, name and instantiation, which is also the order of the report.
  std::map<std::tuple<std::string, unsigned, std::string, std::string>, Entry> loops;
  double startupSeconds = 0;
};

constinit ForkSafeMutex registryMutex;
constinit std::atomic<pid_t> reportingProcess = 0;

Registry &registry() {
  static constinit Lazy<Registry> instance;
  return instance.get([] { return Registry(); });
}

void writeFile(const std::string &path, const std::string &text) {
  int file = open(path.c_str(), O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0666);
  if (file < 0 || !writeAll(file, text)) {
    const char *cause = std::strerror(errno);
    warn("cannot write the profile to '" + path + "': " + cause);
  }
  if (file >= 0)
    close(file);
}

/// Destructor functions run after exit handlers and static destructors, those of a library after
/// those of its users, and this priority after the others of the same object.
__attribute__((destructor(101))) void report() {
  if (reportingProcess != getpid() || settings().profile.empty())
    return;
  std::vector<LoopSummary> loops;
  double startupSeconds = 0;
  {
    std::lock_guard lock(registryMutex);
    for (const auto &[key, entry] : registry().loops)
      loops.push_back(entry.summary);
    startupSeconds = registry().startupSeconds;
  }
  if (settings().profile == "1")
    logLine("profile\n" + formatProfileTable(loops, startupSeconds));
  else
    writeFile(settings().profile, formatProfileJson(loops, startupSeconds));
}

} // namespace

RunTotals &RunTotals::operator+=(const RunTotals &other) {
  deviceRuns += other.deviceRuns;
  hostRuns += other.hostRuns;
  bytesToDevice += other.bytesToDevice;
  bytesToHost += other.bytesToHost;
  kernelBuilds += other.kernelBuilds;
  buildSeconds += other.buildSeconds;
  kernelSeconds += other.kernelSeconds;
  copySeconds += other.copySeconds;
  return *this;
}

void LoopProfile::record(const RunRecord &run) {
  if (settings().profile.empty())
    return;
  std::lock_guard lock(registryMutex);
  summary.totals += {.deviceRuns = run.onDevice,
                     .hostRuns = !run.onDevice,
                     .bytesToDevice = run.bytesToDevice,
                     .bytesToHost = run.bytesToHost,
                     .kernelBuilds = run.kernelBuilds,
                     .buildSeconds = run.buildSeconds,
                     .kernelSeconds = run.kernelSeconds,
                     .copySeconds = run.copySeconds};
  if (run.onDevice)
    summary.device = run.device;
  if (!run.reason.empty())
    summary.reason = run.reason;
}

LoopProfile &profileLoop(std::string_view name, std::string_view instantiation,
                         std::string_view file, unsigned line) {
  std::lock_guard lock(registryMutex);
  auto [position, isNew] = registry().loops.try_emplace(
      {std::string(file), line, std::string(name), std::string(instantiation)});
  if (isNew) {
    LoopSummary &summary = position->second.summary;
    std::tie(summary.file, summary.line, summary.name, summary.instantiation) = position->first;
  }
  return position->second.profile;
}

void recordStartup(double seconds) {
  std::lock_guard lock(registryMutex);
  registry().startupSeconds += seconds;
}

void startProfile() {
  settings();
  pid_t none = 0;
  reportingProcess.compare_exchange_strong(none, getpid());
}

} // namespace tornado::runtime
