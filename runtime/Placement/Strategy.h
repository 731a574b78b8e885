// Weighs the host's time for a loop against the device's, and both against what is paid only once.
// It reads no clock and has no lock: its caller brings the measurements.
#ifndef TORNADO_RUNTIME_PLACEMENT_STRATEGY_H
#define TORNADO_RUNTIME_PLACEMENT_STRATEGY_H

#include "Device/Builders.h"
#include "Placement/Budget.h"
#include "Placement/History.h"
#include "Placement/Sizer.h"

namespace tornado::runtime {

/// What has to be done before a kernel can run.
enum class SetUp : std::uint8_t { None, Start, Load, Build };
enum class Urgency : std::uint8_t { NotYet, Background, Now };

/// How Tornado itself may have slowed a run on the host.
enum class Disturbance : std::uint8_t {
  None,
  /// The threads have slept through kernels, and their caches have gone cold.
  ByDevice,
  /// A driver took a core from them, and they all waited for the thread that had lost it.
  BySetUp
};

struct LoopTraits {
  std::uint64_t identity = 0;
  /// How much faster than the host's code one core is likely to run the kernel.
  double codeSpeedUp = 1;
  /// Whether the host waits for the kernel.
  bool hasResults = false;
  /// Of the largest source that a GPU may have to build for it.
  std::size_t mostSourceBytes = 0;
  /// How many threads the host shares it among.
  double hostThreads = 1;
};

/// One loop at one category of size, in this process.
struct Case {
  /// Whether so many runs show a time loop. Many programs initialise twice, around a run to warm
  /// up.
  static bool isRecurrence(std::uint64_t runs) { return runs > 2; }
  bool recurs() const { return isRecurrence(std::max(runs, foreseenRuns)); }

  LoopTraits traits;
  Experience known;
  /// Corrects the cycles of a `Size`.
  double scale = 1;
  std::uint64_t runs = 0, foreseenRuns = 0;
  bool wasRefused = false;
  /// Until a plan has shown how many work-items it gets.
  bool areItemsDoubtful = false;
  /// What its plan's atomic updates would cost a CPU device, as a factor.
  double slowdownOnCpu = 1;
  /// What its runs have lost for lack of a further variant of the kernel.
  double forgone = 0;
  /// When its last run on the host ended, and the longest of its recent pauses. Both leave out
  /// the stops for set-up.
  double lastEnd = 0, period = 0;
  /// These are read without a lock. A tiny run is done before a device could have been asked.
  std::atomic<SetUp> next = SetUp::Load;
  std::atomic<bool> isTiny = false;
  /// Of the kernel that its plan has asked for.
  std::atomic<std::size_t> sourceBytes = 0;

  /// The runs that were on the device, or would have been after its set-up, and what that saves.
  struct {
    double runs = 0, cycles = 0, copies = 0, saving = 0;
  } favoured;
  /// The runs that were timed on the host.
  struct {
    double cycles = 0, seconds = 0;
  } timed;
  /// The runs that were on the device, and what the host would have taken for them.
  struct {
    double cycles = 0, hostSeconds = 0;
  } offloaded;
};

class Strategy {
public:
  Strategy(History history, std::uint64_t command, unsigned cores = 1);

  /// Cases live as long as the strategy.
  Case *find(const LoopTraits &loop, Size size);
  Case &add(const LoopTraits &loop, Size size, Workload workload);

  double hostSeconds(const Case &run, double cycles) const;
  /// What the device saves on a run, copies aside.
  double gain(const Case &run, double cycles) const;
  /// What it may lose of that: until it has been tried, the host may need each run's results.
  double riskOf(const Case &run) const;
  /// Counts a run that the device has got, or would have.
  void favour(Case &run, double cycles, double copySeconds);
  void offload(Case &run, double cycles);
  /// By the latest that is known of the host's speed. `spent` is the time in launches and guards.
  Budget::Books booksAt(double elapsed, double spent) const;
  /// What the device has saved in all loops, or would have.
  double savingSoFar() const { return saving; }
  /// The cycles of the runs that make it up. Unlike times, they have no noise.
  double workSoFar() const { return work; }
  /// What the saving will be when the present time loop ends.
  void expect(double saving) { forecast = saving; }
  /// The same for a loop that may end sooner. That can only keep the device from starting.
  void expectAtMost(double saving) { ceiling = saving; }
  /// Whether the device paid for its start when the same command line last ran.
  bool foreseesGain() const;
  /// What a kernel for this loop is expected to save.
  double worthOfKernel(const Case &run, double advantage) const;
  /// How many kernels can be built at once.
  unsigned builders() const { return device().isCpu ? 1 : std::min(cores, Builders::most); }
  /// The loops that recur, and have never had a kernel.
  unsigned kernelsLacking() const { return sourcesLacking().size(); }
  /// What this process's builds have taken, as if they had been spread over all builders.
  double secondsOfBuilds() const { return buildSeconds / builders(); }
  bool isBuiltWithinBatch(const Case &run) const { return secondsOfBuild(run) <= secondsOfBatch(); }
  /// Whether the loop's threads leave no core for a GPU's driver.
  bool fillsCores(const Case &run) const;
  /// How long the favoured loops take to come round again.
  double secondsOfRound() const;
  /// Whether a loop that has had a kernel can go on without the variant that this size needs. Its
  /// run on the host would cause these seconds of copies.
  bool canDoWithoutVariant(const Case &run, double copies) const;
  static void forgo(Case &run, double advantage) { run.forgone += advantage; }
  /// For a run that has been favoured, and would save `advantage`.
  Urgency urgencyOf(SetUp step, const Case &run, double advantage) const;

  void hostRan(Case &run, double cycles, double seconds,
               Disturbance disturbance = Disturbance::None);
  /// `waited` is how long the thread has stopped for set-up so far.
  void hostEnded(Case &run, double now, double waited = 0);
  /// The first run of a kernel may include a part of its build.
  void deviceRan(Case &run, double cycles, double seconds, bool isFirst);
  static void kernelBuilt(Case &run) {
    run.known.wasBuilt = true;
    run.next = SetUp::None;
  }
  /// Whether it is worth making a plan only to learn its width, before a driver is started for it.
  bool wantsTrialPlan(const Case &run) const;
  /// A plan may have found less parallelism than the loop seemed to have.
  void planHas(Case &run, double items, double slowdownOnCpu = 1);
  void deviceRefused(Case &run);
  void setUpTook(SetUp step, double seconds);
  void copyTook(std::size_t bytes, double seconds);
  void deviceFound(const DeviceInfo &info);

  const DeviceCosts &device() const { return history.device; }
  /// False after so short a run that there is nothing to gain.
  bool hasLearned() const;
  /// Puts this process's experience before what is stored, which may have changed meanwhile.
  /// Until the process is `isOver`, what the last one foresaw for the rest of it stands.
  History summary(const History &stored, bool isOver = true) const;

  Budget budget;

private:
  void borrow(Case &run) const;
  double launchSeconds(const Case &run) const;
  bool believesDevice(const Case &run) const;
  double deviceSeconds(const Case &run, double cycles) const;
  void revise(Case &run);
  double secondsOfBuild(const Case &run) const;
  double priceOfBuild(const Case &run) const;
  double savingOfLoop(std::uint64_t loop) const;
  /// For how long the host is likely to go on: with this run, or with a time loop whose end is
  /// foreseen.
  double secondsOfWorkLeft(const Case &run) const;
  double savingAhead() const { return std::max(0.0, forecast - saving); }
  bool isWorthStarting(const Case &run) const;
  /// The `mostSourceBytes` of those that `kernelsLacking` counts, by their identities.
  std::map<std::uint64_t, std::uint64_t> sourcesLacking() const;
  /// How long the program stops while all kernels that it lacks are built.
  double secondsOfBatch() const;

  History history;
  std::uint64_t command;
  unsigned cores;
  std::map<std::pair<std::uint64_t, std::uint64_t>, Case> cases;
  /// What the device saves in all loops so far, what it will have when the time loop ends, or can
  /// have at most, and what it did in the whole of the last process.
  double saving = 0, forecast = 0, ceiling = 0;
  double work = 0;
  std::optional<double> prospect;
  /// Whether the device cost more than it saved, when this command line last used it.
  bool hasFailed = false;
  double measuredSeconds = 0, buildSeconds = 0, spared = 0;
  double expectedOfHost = 0, expectedOfDevice = 0;
  /// What the host's loops have lost by `Disturbance::ByDevice`.
  double delay = 0;
  /// When a run was first favoured, and when the host last ended one.
  std::optional<double> firstFavoured;
  double latest = 0;
};

} // namespace tornado::runtime

#endif
