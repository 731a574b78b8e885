#ifndef TORNADO_RUNTIME_LAUNCH_WORKSPACE_H
#define TORNADO_RUNTIME_LAUNCH_WORKSPACE_H

#include "Device/DeviceList.h"
#include "Execution/KeptExecution.h"
#include "Host/Hooks.h"
#include "Launch/Executor.h"
#include "Launch/FootprintSummary.h"
#include "Launch/MissedRuns.h"
#include "Launch/SetUpCredit.h"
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

/// A loop in one scope.
struct Site {
  bool lacksDevice() const { return choice && !choice->device; }

  std::uint64_t version = 0;
  Properties properties;
  Account account;
  /// Found at first need, since that starts OpenCL.
  std::optional<DeviceChoice> choice;
  KeptExecutions executions;
  /// Whether the choice between the device and the host is Tornado's, or made for the host.
  bool isAutomatic = false, isOnHost = false;
  /// Whether its launches count against placement's budget.
  bool isBudgeted = false;
  /// Whether it always takes the device, while the loops around it are weighed.
  bool drawsOthers = false;
  /// Whether its runs on the host need no word to anyone.
  bool staysQuietly = false;
  /// Whether the threads of a team had different arguments when they last met at it.
  bool threadsDiffered = false;
  /// For a fusion: whether all its loops have its properties, and the accounts of the later ones.
  bool speaksForParts = true;
  std::vector<Account> laterParts;
  /// How many of its loops stand around the marked one.
  std::size_t enclosingLoops = 0;
  /// For a loop that needs a proof: how often in a row it had none, and the pause that follows.
  unsigned failures = 0, runsToSkip = 0;
  SitePlacement placement;
  std::list<FootprintSummary> summaries;
  SetUpCredit forSummaries, forPlans;
  /// What the latest summary took to make.
  double secondsOfSummary = 0;
  /// The runs that no kept summary fitted, while all data was on the host.
  std::uint64_t runsWithNewFootprint = 0;
  /// Made at first need.
  std::unique_ptr<Executor> replacing, slicing;
  /// The fewest iterations with which its data did not fit the device.
  std::uint64_t tripsInBatches = UINT64_MAX;
};

/// What a feature keeps in a workspace for as long as a scope lasts.
class Attachment {
public:
  virtual ~Attachment() = default;
};

/// The number of a device's queue for the loop or task at this position.
inline unsigned queueNumberFor(const Properties &properties, unsigned position) {
  constexpr unsigned queueCount = 8;
  return properties.mode == Mode::OutOfOrder ? 1 + position % queueCount : 0;
}

/// Data on devices, and the plans that refer to it. One thread at a time changes it.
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
  template <class T> T &attachmentTo(const Scope *scope) {
    static constexpr char kind = 0;
    std::unique_ptr<Attachment> &known = attachments[{scope, &kind}];
    if (!known)
      known = std::make_unique<T>();
    return static_cast<T &>(*known);
  }
  void forget(const Scope &scope);

  void prepare(ByteRange bytes) override;
  std::optional<Range> recall(const Scan &scan) const override;
  bool isCoherent() const override { return !residency.scheduleId; }
  /// For the scans of a launch that has just been given its data.
  void remember(const std::map<Scan, Range> &found);

  /// Comes before code that Tornado cannot see.
  void flush(const Cause &why, const IntervalSet &kept = {});
  /// Whether the host's statements need their guards.
  bool isBusy() const { return residency.isBusy() || hasNoticeableJob(); }
  bool awaitsKernels() const { return batch.isOpen() || background.isAtWork(); }
  /// Only a team that meets can launch its loop, or ask for the kernel in time for a batch.
  bool wantsMeetings() const { return residency.isBusy() || batch.isOpen(); }
  /// Whether a driver is at work, and unseen code has to wait for that.
  bool hasNoticeableJob() const { return background.hasThreads() && programsHooks().noticesDriver; }

  /// Whether so many guards have taken longer than it would to bring all data back and send it
  /// again.
  bool copiesAreCheaperThan(std::uint64_t guards) const;

  /// Whether its guards count against placement's budget: the last loop on a device was sent there
  /// by measurements.
  bool isBudgeted = false;
  Residency residency;
  Ledger ledger;
  BackgroundJobs background;
  BuildBatch batch;
  MissedRuns missed;
  /// Of what `prepare` fetches.
  Cause cause;

private:
  Site &findSite(const LoadedLoop &loaded, const Scope *scope);

  std::map<std::pair<const Scope *, const LoadedLoop *>, Site> sites;
  std::map<std::pair<const Scope *, const void *>, std::unique_ptr<Attachment>> attachments;
  /// By the loop's number.
  std::vector<std::pair<const Scope *, Site *>> latestSites;
  std::map<Scan, std::pair<Range, std::uint64_t>> scans;
};

} // namespace tornado::runtime

#endif
