// Chooses between the device and the host under `auto`, and takes the measurements for that.
#ifndef TORNADO_RUNTIME_PLACEMENT_PLACEMENT_H
#define TORNADO_RUNTIME_PLACEMENT_PLACEMENT_H

#include "Device/BackgroundJobs.h"
#include "Device/BuildGate.h"
#include "Placement/BuildBatch.h"
#include "Placement/Ledger.h"
#include "Placement/Shortcut.h"
#include "Placement/Strategy.h"
#include "Support/Overhead.h"

namespace tornado::runtime {

/// What placement keeps for a loop.
struct LoopPlacement {
  explicit LoopPlacement(const LoopModel &model);

  /// For a kernel that has been built ahead.
  void waiveSetUp() { isBuiltAhead = true; }

  const Sizer sizer;
  const LoopTraits traits;
  /// Whether the host shares it among OpenMP's threads.
  const bool isThreaded;
  std::atomic<bool> isBuiltAhead = false;
};

/// And for a loop in one thread, so that a tiny one takes no lock.
struct SitePlacement {
  static constexpr std::uint64_t runsPerSample = 256;
  /// A sample takes as long as ten tiny runs.
  static constexpr std::uint64_t tinyRunsPerSample = 1024;

  /// Whether the run has the size of an earlier tiny one, and is not due to be timed.
  bool isTinyAgain(std::span<const tornado_object> objects) {
    if (tinyRuns % tinyRunsPerSample == 0 || !shortcut.holds(objects))
      return false;
    ++tinyRuns;
    return true;
  }

  /// Counts the tiny runs up to the next that is timed, and returns how many they are.
  std::uint32_t skipToNextSample() {
    std::uint32_t runs = -tinyRuns % tinyRunsPerSample;
    tinyRuns += runs;
    return runs;
  }

  Shortcut shortcut;
  std::array<std::pair<std::uint64_t, Case *>, 7> cases{};
  std::uint64_t tinyRuns = 0, deviceRuns = 0;
  double gainSinceSummary = 0, mostCyclesSummarised = 0;
  /// What a device would have saved in all its runs, and the last allowance that fell short.
  double gainSoFar = 0, shortAllowance = 0;
  /// After fallbacks: how many there were in a row, and the runs until the next attempt.
  unsigned failures = 0, pause = 0;
};

/// A run of the host's that is being timed.
struct HostRun {
  Case *measured = nullptr;
  double cycles = 0, start = 0;
  Disturbance disturbance = Disturbance::None;
  /// What offloading had lost in its thread. Launches and guards inside it may add to that.
  double lossBefore = 0;

  void finish() const;
};

/// Starts the device that `auto` takes, if the history says that it will pay.
void startDeviceIfItPaid(BackgroundJobs &background);

/// The placement of one run. Its members are called in the order in which they stand.
class Placement {
public:
  struct Context {
    LoopPlacement &loop;
    SitePlacement &site;
    Ledger &ledger;
    /// Null where the program could run unseen code while a job is under way.
    BackgroundJobs *background;
    BuildBatch &batch;
    /// Whether the arrays can stay on the device after the loop.
    bool canStay;
  };

  /// Throws Fallback.
  Placement(const Context &context, Uniforms &uniforms, const Arguments &arguments);

  /// Whether a search has found that there is none.
  static bool lacksDevice();
  /// By what is known of the machine so far. It starts no driver.
  static bool expectsGpu();
  /// Whether its start has at least begun.
  static bool isDeviceStarted();
  /// Whether the host would be done before a device could have been asked.
  bool isTiny() const { return !run || run->isTiny.load(std::memory_order_relaxed); }
  /// Whether Tornado has cost the program so much that the host has to run all loops for now.
  bool isOverBudget(const std::function<std::size_t()> &bytesOnDevice);
  /// `fill` comes first, and may use the next two.
  void buildBatchIfDue(const std::function<void()> &fill);
  bool batchHasRoom() const;
  void offerToBatch(Case &missed, const BuildGate::Build &build);
  /// Whether the loop lacks a kernel, while those of others are being built.
  bool mayBuildAhead();
  /// Whether the device would be faster if it had the data.
  bool isPromising();
  /// For finding its footprint. A table of millions of rows can take far longer than the loop.
  Allowance allowance();
  void exceeded(Allowance given);
  /// Whether the promise rests on an estimate which `trialPlanHas` should correct before a driver
  /// starts.
  bool wantsTrialPlan() const;
  void trialPlanHas(std::size_t workItems);
  /// Whether `prefersDevice` has to be told of the arrays.
  bool movesData() const { return hasOwnMemory; }
  bool canAffordSummary(double secondsOfLast);
  /// False also while the device is not ready, and true also for a run that is only to ask for its
  /// kernel. The uses must outlive this object.
  bool prefersDevice(DataNeeds needs);
  /// Whether the device is the better place, ready or not.
  bool isFavoured() const { return advantage > 0; }
  /// For a run that cannot have the device that it prefers. Returns what that would have saved.
  double decline(const char *why) {
    reason = why;
    return advantage;
  }
  /// The judge for a `BuildGate`.
  bool admits(const BuildGate::Build &build);

  /// Whether the device's run is timed. It must then be alone in the queue, and be waited for.
  bool timesDevice() const { return isTimed; }
  /// Leaves the time of a step out of the run's.
  template <class Step> double apart(Step step) {
    double begin = isTimed ? secondsNow() : 0, before = start;
    step();
    double seconds = isTimed ? secondsNow() - begin : 0;
    start = before + seconds;
    return seconds;
  }
  /// For a new plan, which knows better than the estimates.
  bool acceptsPlan(std::size_t workItems, double slowdownOnCpu);
  /// From now on only optional builds can be postponed.
  void commit() { isCommitted = true; }
  void deviceRan(bool isNewPlan, double secondsToSend);
  /// `isLoopsFault` is false for a failure of the device.
  void fellBack(bool isLoopsFault);

  /// Null unless this is the loop's first run, it has no kernel, and a device would gain much.
  Case *missedCase() const;
  static double gainOf(const Case &missed);
  /// Comes last before the host runs the loop. Nothing if that run is not to be timed.
  std::optional<HostRun> timeHost(bool isDeviceInUse, const Overhead &current);
  const char *whyHost() const { return reason; }

private:
  void findCase();
  void weighCopies(DataNeeds needs);
  bool isBeingSetUp() const;
  bool areKernelsBeingBuilt() const;
  bool hasAskedForKernel() const;
  bool stallsBesideSetUp() const;
  bool awaitsOthers() const;
  bool canAffordKernel() const;
  bool isReady();
  bool perform(SetUp step, Urgency urgency, const std::function<bool()> &job);
  Urgency urgencyOf(SetUp step) const;

  Context context;
  const Arguments &arguments;
  Size size;
  /// Null for a loop that is plainly tiny.
  Case *run = nullptr;
  std::span<const DataUse> uses;
  /// In seconds: what the device saves without copies, and with those that count.
  double gain = 0, advantage = 0;
  double copiesOnHost = 0, start = 0;
  std::size_t bytesToSend = 0;
  /// Whether the device has some of its data, and whether the host lacks that.
  bool holdsData = false, holdsOnlyCopy = false;
  /// Whether it recurs, and shares an array with loops that gain.
  bool isInTimeLoop = false;
  bool hasOwnMemory = false, paysForCopies = false, lacksSamples = false, isTimed = false,
       isCommitted = false;
  const char *reason = "the host is estimated to be faster";
};

} // namespace tornado::runtime

#endif
