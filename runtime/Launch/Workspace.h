#ifndef TORNADO_RUNTIME_LAUNCH_WORKSPACE_H
#define TORNADO_RUNTIME_LAUNCH_WORKSPACE_H

#include "Device/DeviceList.h"
#include "Host/Hooks.h"
#include "Launch/FootprintSummary.h"
#include "Launch/KeptExecution.h"
#include "Launch/Replacement.h"
#include "Launch/Shares.h"
#include "Launch/Units.h"
#include "Support/Shield.h"

namespace tornado::runtime {

/// A schedule, or one task of it.
struct Scope {
  std::string schedule, task;
  ScheduleProfile *profile = nullptr;
  const PropertySet *properties = nullptr;
  /// Changes when the properties do.
  std::uint64_t version = 0;
  /// The task's place in its schedule.
  unsigned position = 0;
};

/// One run's slices, each for another device.
using KeptSplit = std::list<KeptExecution>;

/// A loop in one scope.
struct Site {
  std::uint64_t version = 0;
  Properties properties;
  Account account;
  /// Found at first need, since that starts OpenCL.
  std::optional<DeviceChoice> choice;
  KeptExecutions executions;
  /// Whether the choice between the device and the host is Tornado's, or made for the host.
  bool isAutomatic = false, isOnHost = false;
  /// Whether its runs on the host need no word to anyone.
  bool staysQuietly = false;
  /// Whether the threads of a team had different arguments when they last met at it.
  bool threadsDiffered = false;
  /// For a fusion: whether all its loops have its properties, and the accounts of the later ones.
  bool speaksForParts = true;
  std::vector<Account> laterParts;
  /// For a loop that needs a proof: how often in a row it had none, and the pause that follows.
  unsigned failures = 0, runsToSkip = 0;
  SitePlacement placement;
  std::list<FootprintSummary> summaries;
  /// Made at its first run, if its properties ask for one.
  std::unique_ptr<Replacement> replacement;
  /// For `device=all`. The last used split comes first.
  std::optional<Shares> shares;
  std::list<KeptSplit> splits;
  /// The fewest iterations with which its data did not fit the device.
  std::uint64_t tripsInBatches = UINT64_MAX;
};

/// A launch of a hand-written task in one scope.
struct TaskSite {
  struct Key {
    const void *task = nullptr;
    const char *file = nullptr;
    unsigned line = 0;

    auto operator<=>(const Key &) const = default;
  };

  std::uint64_t version = 0;
  Properties properties;
  Account account;
  std::optional<DeviceChoice> choice{};
  /// Nothing for a native call.
  std::optional<UserKernel> kernel{};
  bool hasRun = false;
};

/// The lane of a device for the loop or task at this position.
inline unsigned queueNumberFor(const Properties &properties, unsigned position) {
  constexpr unsigned queueCount = 8;
  return properties.mode == Mode::OutOfOrder ? 1 + position % queueCount : 0;
}

/// Data on devices, and the plans that refer to it. One thread at a time uses it.
class Workspace final : public Memory {
public:
  Workspace();
  Workspace(const Workspace &) = delete;
  Workspace &operator=(const Workspace &) = delete;

  Site &siteOf(const LoadedLoop &loop, const Scope *scope) {
    if (loop.number < latestSites.size())
      if (auto [latestScope, site] = latestSites[loop.number];
          site && latestScope == scope && (!scope || site->version == scope->version))
        return *site;
    return *shielded([&] { return &findSite(loop, scope); });
  }
  TaskSite &siteOfTask(const TaskSite::Key &key, const std::string &name, const Scope *scope);
  void forget(const Scope &scope);

  void prepare(ByteRange bytes) override;
  std::optional<Range> recall(const Scan &scan) override;
  bool isCoherent() const override { return !residency.scheduleId; }
  /// For the scans of a launch that has just been given its data.
  void remember(const std::map<Scan, Range> &found);

  /// Comes before code that Tornado cannot see.
  void flush(const Cause &why, const IntervalSet &kept = {});
  /// Whether the host's statements need their guards.
  bool isBusy() { return residency.isBusy() || hasNoticeableJob(); }
  /// Whether a driver is at work, and unseen code has to wait for that.
  bool hasNoticeableJob() { return background.isRunning() && programsHooks().noticesDriver; }

  /// Counts a guard, and tells whether those since the last launch have taken longer than it would
  /// to bring all data back and send it again.
  bool guardsOutweighCopies();

  std::uint64_t guardsSinceLaunch = 0;
  /// Whether its guards count against placement's budget: the last loop on a device was sent there
  /// by measurements.
  bool isBudgeted = false;
  Residency residency;
  Ledger ledger;
  BackgroundJobs background;
  /// Of what `prepare` fetches.
  Cause cause;

private:
  Site &findSite(const LoadedLoop &loaded, const Scope *scope);

  std::map<std::pair<const Scope *, const LoadedLoop *>, Site> sites;
  std::map<std::pair<const Scope *, TaskSite::Key>, TaskSite> taskSites;
  /// By the loop's number.
  std::vector<std::pair<const Scope *, Site *>> latestSites;
  std::map<Scan, std::pair<Range, std::uint64_t>> scans;
};

} // namespace tornado::runtime

#endif
