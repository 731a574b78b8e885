// The part of a run's placement that starts the device and gets the kernel: now, in the background,
// in a batch, or not yet.
#include "Placement/Placement.h"

#include "Device/DeviceList.h"
#include "Host/Hooks.h"
#include "Placement/Learner.h"
#include "Support/Overhead.h"

#include <utility>

namespace tornado::runtime {
namespace {

constexpr const char *notReady = "the device is being made ready",
                     *notWorthIt = "it has not yet been worth making the device ready";

/// In seconds. For less, a later run would not even load the kernel.
constexpr double leastMissedGain = 5e-3;

enum class DeviceState : std::uint8_t { Unstarted, Starting, Started, Absent };

constinit std::atomic<DeviceState> deviceState = DeviceState::Unstarted;

/// For a set-up that one run was expected to pay for.
struct ForChosenSetUp : ForSetUp {};

std::function<void()> timedSetUp(SetUp step, const std::function<bool()> &job) {
  return [step, job] {
    double begin = secondsNow();
    if (job() && isMeasuring())
      SharedStrategy()->setUpTook(step, secondsNow() - begin);
  };
}

std::function<bool()> buildFor(Case &waiting, const BuildGate::Build &build) {
  return [job = build.run, &waiting] {
    bool isDone = job();
    SharedStrategy()->kernelBuilt(waiting);
    return isDone;
  };
}

bool startDevice() {
  DeviceState unstarted = DeviceState::Unstarted;
  bool isFirst = deviceState.compare_exchange_strong(unstarted, DeviceState::Starting);
  if (isFirst && !programsHooks().noticesDriver && SharedStrategy()->builders() > 1) {
    unsigned kernels = SharedStrategy()->kernelsLacking();
    Builders::startAhead(kernels);
  }
  Device *device = chooseDevice("auto", "").device;
  try {
    if (device) {
      SharedStrategy()->deviceFound(device->info());
      device->openQueue();
    }
  } catch (const DeviceError &) { // NOLINT(bugprone-empty-catch): the launch will report it.
  }
  deviceState = device ? DeviceState::Started : DeviceState::Absent;
  return isFirst && device;
}

} // namespace

void startDeviceIfItPaid(BackgroundJobs &background) {
  if (isMeasuring() && SharedStrategy()->foreseesGain())
    background.start({timedSetUp(SetUp::Start, startDevice)});
}

bool Placement::isBeingSetUp() const {
  return deviceState == DeviceState::Starting ||
         (context.background && context.background->isRunning());
}

bool Placement::lacksDevice() { return deviceState == DeviceState::Absent; }

bool Placement::expectsGpu() { return !SharedStrategy()->device().isCpu; }

bool Placement::isDeviceStarted() { return deviceState != DeviceState::Unstarted; }

bool Placement::areKernelsBeingBuilt() const {
  return deviceState == DeviceState::Started && context.background &&
         (context.batch.isOpen() || context.background->isRunning());
}

bool Placement::hasAskedForKernel() const {
  return context.batch.has(run) || context.background->has(run);
}

bool Placement::stallsBesideSetUp() const {
  SharedStrategy strategy;
  return !strategy->device().isCpu && (programsHooks().noticesDriver || strategy->fillsCores(*run));
}

void Placement::buildBatchIfDue(const std::function<void()> &fill) {
  if (!context.batch.isOpen() || !context.background)
    return;
  if (SharedStrategy strategy; !context.batch.isDue(secondsNow(), strategy->secondsOfRound()))
    return;
  SetUpWait wait;
  Wait<ForChosenSetUp> chosen;
  fill();
  unsigned builders = SharedStrategy()->builders();
  context.batch.run(*context.background, builders);
}

bool Placement::batchHasRoom() const { return context.batch.size() < SharedStrategy()->builders(); }

void Placement::offerToBatch(Case &missed, const BuildGate::Build &build) {
  if (build.isCached || gainOf(missed) < leastMissedGain)
    return;
  missed.sourceBytes = build.sourceBytes;
  if (SharedStrategy()->isBuiltWithinBatch(missed) && context.batch.takes(build.program))
    context.batch.addSpare({timedSetUp(SetUp::Build, buildFor(missed, build))});
}

Case *Placement::missedCase() const {
  return gain >= leastMissedGain && run->runs == 1 && !run->known.wasBuilt ? run : nullptr;
}

double Placement::gainOf(const Case &missed) {
  return SharedStrategy()->gain(missed, missed.known.cycles);
}

bool Placement::mayBuildAhead() {
  if (!areKernelsBeingBuilt() || SharedStrategy()->builders() == 1)
    return false;
  if (!run)
    findCase();
  return run->next != SetUp::None && !run->wasRefused && !hasAskedForKernel();
}

Urgency Placement::urgencyOf(SetUp step) const {
  if (context.loop.isBuiltAhead)
    return Urgency::Now;
  if (step == SetUp::Build && !context.batch.isOpen() &&
      SharedStrategy()->canDoWithoutVariant(*run, copiesOnHost))
    return Urgency::NotYet;
  Urgency urgency = SharedStrategy()->urgencyOf(step, *run, advantage);
  bool hasBuilders = SharedStrategy()->builders() > 1;
  // The loops around this one are on the device, or soon will be, and their data would move to and
  // fro.
  bool followsOthers = holdsData || (isInTimeLoop && step != SetUp::Start && hasBuilders);
  // A batch is open for one round of a time loop, and a kernel that misses it needs a stop of its
  // own.
  bool joinsBatch = context.batch.isOpen() && step != SetUp::Start;
  if (joinsBatch || (followsOthers && (run->recurs() || step == SetUp::Load)))
    urgency = std::max(urgency, Urgency::Background);
  // A job in the background would cost the host as much: in starting it, or in fetching the data
  // for a loop that only needs another variant.
  if (urgency == Urgency::Background && hasBuilders &&
      (step == SetUp::Load || (holdsOnlyCopy && context.site.deviceRuns)))
    return Urgency::Now;
  return urgency == Urgency::Background && !(context.background && isMeasuring()) ? Urgency::Now
                                                                                  : urgency;
}

/// A driver may make the host wait for a kernel that was built in the background: when it is first
/// launched, or before code that could notice the build.
bool Placement::canAffordKernel() const {
  if (context.site.deviceRuns || context.loop.isBuiltAhead || !isMeasuring())
    return true;
  SharedStrategy strategy;
  return advantage > strategy->device().build || (holdsOnlyCopy && !strategy->device().isCpu) ||
         Budget::allowsSetUp(strategy.books(), SetUpWait::total - Wait<ForChosenSetUp>::total);
}

/// While the kernels of the loops around it are built, its data would only move to and fro.
bool Placement::awaitsOthers() const {
  return !holdsOnlyCopy && !paysForCopies && areKernelsBeingBuilt();
}

/// Spares a run that would only be postponed the making of a plan.
bool Placement::isReady() {
  if (DeviceState state = deviceState; state != DeviceState::Started) {
    Urgency urgency = urgencyOf(SetUp::Start);
    // After a loop that initialises, sequential code may well leave the driver its core.
    if ((state == DeviceState::Starting ? run->recurs() : urgency == Urgency::Background) &&
        stallsBesideSetUp())
      urgency = Urgency::Now;
    if (state == DeviceState::Starting && urgency != Urgency::Now) {
      reason = notReady;
      return false;
    }
    // The device may turn out to be another than was guessed.
    if (!perform(SetUp::Start, urgency, startDevice) || deviceState != DeviceState::Started ||
        SharedStrategy()->gain(*run, size.cycles) + advantage - gain <= 0)
      return false;
  }
  SetUp next = run->next;
  Urgency urgency = !canAffordKernel()    ? Urgency::NotYet
                    : next == SetUp::None ? Urgency::Now
                                          : urgencyOf(next);
  if (urgency == Urgency::Now ? next != SetUp::None || !awaitsOthers()
                              : urgency == Urgency::Background && !hasAskedForKernel())
    return true;
  reason = urgency == Urgency::NotYet ? notWorthIt : notReady;
  if (next == SetUp::Build)
    SharedStrategy()->forgo(*run, advantage);
  context.ledger.forgive(uses);
  return false;
}

/// Returns whether the job has been done.
bool Placement::perform(SetUp step, Urgency urgency, const std::function<bool()> &job) {
  auto timed = timedSetUp(step, job);
  auto performNow = [&] {
    SetUpWait wait;
    Wait<ForChosenSetUp> chosen;
    timed();
  };
  if (urgency == Urgency::Now) {
    apart(performNow);
    return true;
  }
  reason = urgency == Urgency::NotYet ? notWorthIt : notReady;
  if (urgency == Urgency::Background && !hasAskedForKernel())
    apart([&] {
      BackgroundJobs::Job asked{timed, run, SharedStrategy()->worthOfKernel(*run, advantage)};
      unsigned builders = SharedStrategy()->builders();
      if (!isCommitted && stallsBesideSetUp())
        context.batch.add(std::move(asked), *run, secondsNow());
      else if (!context.background->start(std::move(asked), builders))
        performNow();
    });
  return false;
}

bool Placement::admits(const BuildGate::Build &build) {
  // What is cached differs from one run of the program to the next.
  SetUp step = build.isCached || !isMeasuring() ? SetUp::Load : SetUp::Build;
  if (isCommitted)
    return perform(step,
                   build.isOptional && context.background && context.canStay && isMeasuring()
                       ? Urgency::Background
                       : Urgency::Now,
                   build.run);
  run->next = step;
  run->sourceBytes = build.sourceBytes;
  if (perform(step, urgencyOf(step), buildFor(*run, build)))
    return true;
  if (context.batch.has(run))
    context.batch.takes(build.program);
  context.ledger.forgive(uses);
  return false;
}

bool Placement::wantsTrialPlan() const {
  return !isDeviceStarted() && SharedStrategy()->wantsTrialPlan(*run);
}

void Placement::trialPlanHas(std::size_t workItems) {
  SharedStrategy strategy;
  strategy->planHas(*run, double(workItems));
  gain = strategy->gain(*run, size.cycles);
}

bool Placement::acceptsPlan(std::size_t workItems, double slowdownOnCpu) {
  SharedStrategy()->kernelBuilt(*run);
  if (!isFavoured() || awaitsOthers()) {
    reason = isFavoured() ? notReady : reason;
    return false;
  }
  SharedStrategy strategy;
  strategy->planHas(*run, double(workItems), slowdownOnCpu);
  double before = std::exchange(gain, strategy->gain(*run, size.cycles));
  advantage += gain - before;
  return isFavoured();
}

} // namespace tornado::runtime
