#include "Placement/Placement.h"

#include "Device/DeviceList.h"
#include "Host/Hooks.h"
#include "Placement/Learner.h"
#include "Support/Overhead.h"
#include "Support/Settings.h"
#include "tornado/Bundle/Format.h"

#include <bit>
#include <utility>

/// Null unless the program uses OpenMP.
extern "C" __attribute__((weak, visibility("default"))) int omp_get_max_threads();

namespace tornado::runtime {
namespace {

constexpr const char *notReady = "the device is being made ready",
                     *notWorthIt = "it has not yet been worth making the device ready";
/// So few that no estimate is wrong by enough, even for a loop that misses every cache.
constexpr double plainlyTinyCycles = 4000;
constexpr unsigned mostFailures = 12;

enum class DeviceState : std::uint8_t { Unstarted, Starting, Started, Absent };

constinit std::atomic<DeviceState> deviceState = DeviceState::Unstarted;

bool isMeasuring() { return settings().measuresPlacement; }

/// For a set-up that one run was expected to pay for.
struct ForChosenSetUp : ForSetUp {};

Budget::Books booksOf(const SharedStrategy &strategy) {
  return strategy->booksAt(secondsNow(), Overhead::secondsSpent());
}

std::function<void()> timedSetUp(SetUp step, const std::function<bool()> &job) {
  return [step, job] {
    double begin = secondsNow();
    if (job() && isMeasuring())
      SharedStrategy()->setUpTook(step, secondsNow() - begin);
  };
}

bool startDevice() {
  DeviceState unstarted = DeviceState::Unstarted;
  bool isFirst = deviceState.compare_exchange_strong(unstarted, DeviceState::Starting);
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

LoopTraits traitsOf(const LoopModel &model) {
  // What tiles and vectors are likely to gain, and a copy for each iteration to lose.
  constexpr double tiledSpeedUp = 8, mathSpeedUp = 2, scratchSpeedUp = 0.25;
  const bundle::Kernel &kernel = model.kernel;
  return {model.sourceHash ^ bundle::hash(model.loop.file + ':' + model.loop.name),
          model.hasScratchArrays()                 ? scratchSpeedUp
          : kernel.tiled.steps != bundle::none     ? tiledSpeedUp
          : kernel.callsMath && kernel.hasLockstep ? mathSpeedUp
                                                   : 1,
          kernel.stateBytes != 0};
}

} // namespace

LoopPlacement::LoopPlacement(const LoopModel &model)
    : sizer(model), traits(traitsOf(model)),
      isThreaded(model.loop.origin == bundle::Origin::Adopted && omp_get_max_threads) {}

void HostRun::finish() const {
  double now = secondsNow();
  {
    SharedStrategy strategy;
    strategy->hostRan(*measured, cycles, now - start, disturbance);
    strategy->hostEnded(*measured, now);
  }
  storeHistoryIfDue(now);
}

void startDeviceIfItPaid(BackgroundJobs &background) {
  if (isMeasuring() && SharedStrategy()->foreseesGain())
    background.start({timedSetUp(SetUp::Start, startDevice)});
}

Placement::Placement(const Context &context, Uniforms &uniforms, const Arguments &arguments)
    : context(context), arguments(arguments), size(context.loop.sizer.measure(uniforms)) {
  if (size.cycles > plainlyTinyCycles || !context.loop.sizer.isExact())
    findCase();
}

bool Placement::lacksDevice() { return deviceState == DeviceState::Absent; }

void Placement::findCase() {
  auto &[category, known] = context.site.cases[size.category % context.site.cases.size()];
  const LoopPlacement &loop = context.loop;
  run = known && category == size.category ? known : SharedStrategy()->find(loop.traits, size);
  if (!run) {
    Workload workload = loop.sizer.estimate(arguments);
    LoopTraits traits = loop.traits;
    traits.hostThreads = loop.isThreaded ? omp_get_max_threads() : 1;
    SharedStrategy strategy;
    run = &strategy->add(traits, size, workload);
    if (!isMeasuring())
      strategy->hostRan(*run, 1, assumedSecondsPerCycle);
  }
  category = size.category;
  known = run;
  size.cycles *= run->scale;
}

bool Placement::isOverBudget(const std::function<std::size_t()> &bytesOnDevice) {
  if (!isMeasuring())
    return false;
  SharedStrategy strategy;
  Budget::Books books = booksOf(strategy);
  // Adding up the device's data takes time, and seldom matters.
  if (Budget::isOverdrawn(books))
    books.invested = double(bytesOnDevice()) * strategy->device().secondsPerByte;
  if (!strategy->budget.isExhausted(books))
    return false;
  reason = "offloading has cost more time than it saved";
  return true;
}

bool Placement::recurs() const { return run->runs > 1 || run->foreseenRuns > 1; }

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

void Placement::buildBatchIfDue() {
  // After so long, the loops that are missing can have a batch of their own.
  constexpr double longestRound = 0.5;
  if (!context.batch.isOpen() || !context.background ||
      (!holdsOnlyCopy &&
       secondsNow() <
           context.batch.openedAt() + std::min(SharedStrategy()->secondsOfRound(), longestRound)))
    return;
  SetUpWait wait;
  Wait<ForChosenSetUp> chosen;
  unsigned builders = SharedStrategy()->builders();
  context.batch.run(*context.background, builders);
}

bool Placement::mayBuildAhead() {
  if (!areKernelsBeingBuilt() || SharedStrategy()->builders() == 1)
    return false;
  if (!run)
    findCase();
  return run->next != SetUp::None && !run->wasRefused && !hasAskedForKernel();
}

bool Placement::isPromising() {
  if (!run)
    findCase();
  SharedStrategy strategy;
  // At a new size, the loop is likely to need the kernel that it has.
  if (++run->runs == 1 && context.site.deviceRuns)
    run->next = SetUp::None;
  context.site.shortcut.forget();
  gain = strategy->gain(*run, size.cycles);
  hasOwnMemory = !strategy->device().isCpu || !settings().zeroCopy;
  context.ledger.secondsPerByte = strategy->device().secondsPerByte;
  return gain > 0;
}

bool Placement::canAffordSummary() {
  constexpr double secondsBetweenSummaries = 1e-3;
  double &since = context.site.gainSinceSummary;
  since = since + gain < secondsBetweenSummaries ? since + gain : 0;
  return since == 0;
}

void Placement::weighCopies(DataNeeds needs) {
  uses = needs.uses;
  holdsData = holdsOnlyCopy = needs.bytesAtRisk != 0;
  for (const DataUse &use : uses) {
    bytesToSend += use.read - std::min(use.read, use.valid);
    holdsData |= use.valid != 0;
    holdsOnlyCopy |= use.dirty != 0;
  }
  SharedStrategy strategy;
  Ledger &ledger = context.ledger;
  if (context.canStay) {
    ledger.open(uses, run->known.setbacks);
    run->known.setbacks = ledger.setbacksOf(uses);
    if (run->runs == 1 && !run->known.setbacks)
      ledger.promise(uses, gain * double(run->foreseenRuns));
    isInTimeLoop = (holdsOnlyCopy || recurs()) && ledger.sponsor(uses) && recurs();
  }
  Quote quote = ledger.quote(needs, context.canStay);
  advantage = gain - quote.due + quote.onHost;
  paysForCopies = gain > quote.onDevice;
  lacksSamples = run->known.device.samples < 2;
  if (!isFavoured()) {
    ledger.promise(uses, context.canStay ? gain : 0);
    return;
  }
  // Until the device has the data, the same first copy is quoted again and again.
  strategy->favour(*run, size.cycles,
                   context.site.deviceRuns || !run->favoured.runs ? quote.onDevice : quote.due);
}

bool Placement::prefersDevice(DataNeeds needs) {
  if (lacksDevice() || context.site.pause) {
    reason = context.site.pause ? "the device could not take it before"
                                : "there is no OpenCL device [tornado-device]";
    context.site.pause -= context.site.pause != 0;
    return false;
  }
  weighCopies(needs);
  if (isFavoured() && context.batch.isOpen() &&
      (run->next == SetUp::None || context.batch.has(run)))
    buildBatchIfDue();
  // It will have to follow its data, once the loops around it have their kernels.
  if (!isFavoured())
    return isInTimeLoop && mayBuildAhead() && canAffordKernel();
  std::uint64_t earlier = context.site.deviceRuns;
  isTimed = isMeasuring() && (!hasOwnMemory || lacksSamples || std::has_single_bit(earlier) ||
                              earlier % SitePlacement::runsPerSample == 0);
  if (!isReady())
    return false;
  start = isTimed ? secondsNow() : 0;
  return true;
}

Urgency Placement::urgencyOf(SetUp step) const {
  if (context.loop.isBuiltAhead)
    return Urgency::Now;
  Urgency urgency = SharedStrategy()->urgencyOf(step, *run, advantage);
  bool hasBuilders = SharedStrategy()->builders() > 1;
  // The loops around this one are on the device, or soon will be, and their data would move to and
  // fro.
  bool followsOthers = holdsData || (isInTimeLoop && step != SetUp::Start && hasBuilders);
  if (followsOthers && (recurs() || step == SetUp::Load))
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
         Budget::allowsSetUp(booksOf(strategy), SetUpWait::total - Wait<ForChosenSetUp>::total);
}

/// While the kernels of the loops around it are built, its data would only move to and fro.
bool Placement::awaitsOthers() const {
  return !holdsOnlyCopy && !paysForCopies && areKernelsBeingBuilt();
}

/// Spares a run that would only be postponed the making of a plan.
bool Placement::isReady() {
  if (DeviceState state = deviceState; state != DeviceState::Started) {
    Urgency urgency = urgencyOf(SetUp::Start);
    if ((state == DeviceState::Starting || urgency == Urgency::Background) && stallsBesideSetUp())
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
        context.batch.add(std::move(asked), secondsNow());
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
  if (perform(step, urgencyOf(step), [job = build.run, waiting = run] {
        bool isDone = job();
        SharedStrategy()->kernelBuilt(*waiting);
        return isDone;
      }))
    return true;
  context.ledger.forgive(uses);
  return false;
}

bool Placement::acceptsPlan(std::size_t workItems) {
  SharedStrategy()->kernelBuilt(*run);
  if (!isFavoured() || awaitsOthers()) {
    reason = isFavoured() ? notReady : reason;
    return false;
  }
  SharedStrategy strategy;
  strategy->planHas(*run, double(workItems));
  double before = std::exchange(gain, strategy->gain(*run, size.cycles));
  advantage += gain - before;
  return isFavoured();
}

void Placement::deviceRan(bool isNewPlan, double secondsToSend) {
  ++context.site.deviceRuns;
  context.site.failures = 0;
  run->next = SetUp::None;
  double now = isTimed ? secondsNow() : 0;
  {
    SharedStrategy strategy;
    strategy->offload(*run, size.cycles);
    if (isTimed) {
      strategy->deviceRan(*run, size.cycles, now - start, isNewPlan);
      strategy->copyTook(bytesToSend, secondsToSend);
      gain = strategy->gain(*run, size.cycles);
    }
  }
  storeHistoryIfDue(now);
  if (context.canStay)
    context.ledger.credit(uses, gain);
}

void Placement::fellBack(bool isLoopsFault) {
  SitePlacement &site = context.site;
  site.pause = (1U << site.failures) - 1;
  site.failures = std::min(site.failures + 1, mostFailures);
  if (run && isLoopsFault)
    SharedStrategy()->deviceRefused(*run);
}

std::optional<HostRun> Placement::timeHost(bool isDeviceInUse) {
  bool isDue = !isTiny() || context.site.tinyRuns++ % SitePlacement::tinyRunsPerSample == 0;
  if (!isDue || !run || !isMeasuring())
    return std::nullopt;
  bool isBeingSetUp = deviceState == DeviceState::Starting ||
                      (context.background && context.background->isRunning());
  return HostRun{run, size.cycles, secondsNow(),
                 isBeingSetUp    ? Disturbance::BySetUp
                 : isDeviceInUse ? Disturbance::ByDevice
                                 : Disturbance::None};
}

} // namespace tornado::runtime
