#include "Placement/Placement.h"

#include "Placement/Learner.h"
#include "Support/Settings.h"
#include "tornado/Bundle/Format.h"
#include "tornado/Bundle/VariantText.h"

#include <bit>

/// Null unless the program uses OpenMP.
extern "C" __attribute__((weak, visibility("default"))) int omp_get_max_threads();

namespace tornado::runtime {
namespace {

constexpr unsigned mostFailures = 12;
/// An advantage that pays for nothing, in seconds.
constexpr double tieBreak = 1e-9;

/// What the host would have taken for the runs that this thread has launched.
constinit thread_local double sparedInThread = 0;

double lossInThread() { return Overhead::secondsSpentInThread() - sparedInThread; }

/// Which variant a GPU gets is not known before its driver has started.
std::size_t largestSourceForGpu(const bundle::Kernel &kernel) {
  std::size_t largest = 0;
  for (const bundle::Variant &variant : kernel.variants)
    if (!isCoarse(variant.kind) && variant.kind != bundle::Variant::Kind::Tracer)
      largest = std::max(largest, sizeOfProgram(kernel, variant));
  return largest;
}

LoopTraits traitsOf(const LoopModel &model) {
  // What tiles and vectors are likely to gain, and a copy for each iteration to lose.
  constexpr double tiledSpeedUp = 8, mathSpeedUp = 2, scratchSpeedUp = 0.25;
  const bundle::Kernel &kernel = model.kernel;
  return {model.sourceHash ^ bundle::hash(model.loop.file + ':' + model.loop.name),
          model.hasScratchArrays()                 ? scratchSpeedUp
          : kernel.tiled.columns != bundle::none   ? tiledSpeedUp
          : kernel.callsMath && kernel.hasLockstep ? mathSpeedUp
                                                   : 1,
          kernel.stateBytes != 0, largestSourceForGpu(kernel)};
}

} // namespace

LoopPlacement::LoopPlacement(const LoopModel &model)
    : sizer(model), traits(traitsOf(model)),
      isThreaded(model.loop.origin == bundle::Origin::Adopted && omp_get_max_threads) {}

void HostRun::finish() const {
  double now = secondsNow();
  // A loop must not seem slow on the host because those inside it lose on the device.
  double seconds = now - start - std::clamp(lossInThread() - lossBefore, 0.0, now - start);
  {
    SharedStrategy strategy;
    strategy->hostRan(*measured, cycles, seconds, disturbance);
    strategy->hostEnded(*measured, now, SetUpWait::total);
  }
  storeHistoryIfDue(now);
}

Placement::Placement(const Context &context, Uniforms &uniforms, const Arguments &arguments)
    : context(context), arguments(arguments), size(context.loop.sizer.measure(uniforms)) {
  if (size.cycles > Size::plainlyTinyCycles || !context.loop.sizer.isExact())
    findCase();
}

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
  Budget::Books books = strategy.books();
  // Adding up the device's data takes time, and seldom matters.
  if (strategy->budget.isOverdrawn(books))
    books.invested = double(bytesOnDevice()) * strategy->device().secondsPerByte;
  if (!strategy->budget.isExhausted(books))
    return false;
  reason = "offloading has cost more time than it saved";
  return true;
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
  // A loop that cannot help to pay for the device's start is not worth a look at its arrays.
  return gain > (isDeviceStarted() ? 0 : strategy->riskOf(*run));
}

Allowance Placement::allowance() {
  // The gain may be an estimate that is several times too high.
  constexpr double leastSeconds = 0.1, gainsPerCost = 4;
  SitePlacement &site = context.site;
  if (site.deviceRuns || !isMeasuring())
    return {};
  site.gainSoFar += std::max(gain, 0.0);
  double seconds =
      leastSeconds + std::max(site.gainSoFar, gain * double(run->foreseenRuns)) / gainsPerCost;
  // All attempts that fall short then cost no more than twice the last.
  return {seconds >= 2 * site.shortAllowance ? seconds : 0};
}

void Placement::exceeded(Allowance given) {
  context.site.shortAllowance = std::max(context.site.shortAllowance, given.seconds);
  advantage = 0;
  reason = Allowance::Exceeded::reason;
}

bool Placement::canAffordSummary(double secondsOfLast) {
  // What a device might gain is at most the host's time, so summaries add a few percent at most.
  constexpr double leastGain = 1e-3, gainsPerCost = 50;
  SitePlacement &site = context.site;
  site.gainSinceSummary += gain;
  // That of a much smaller run would make the copies seem cheap.
  if (site.gainSinceSummary < std::max(leastGain, gainsPerCost * secondsOfLast) &&
      size.cycles <= 2 * site.mostCyclesSummarised)
    return false;
  site.gainSinceSummary = 0;
  site.mostCyclesSummarised = std::max(site.mostCyclesSummarised, size.cycles);
  return true;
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
    // A time loop that moves bit by bit loses until its last array has moved. So it is worth
    // risking as much on moving it at once as the driver's start has cost.
    if (isDeviceStarted())
      ledger.endow(strategy->device().start);
    ledger.open(uses, run->known.setbacks);
    run->known.setbacks = ledger.setbacksOf(uses);
    if (run->runs == 1 && !run->known.setbacks)
      ledger.advance(uses, gain * double(run->foreseenRuns));
    isInTimeLoop = (holdsOnlyCopy || run->recurs()) && ledger.sponsor(uses) && run->recurs();
  }
  Quote quote = ledger.quote(needs, context.canStay);
  bool isCarried = isInTimeLoop && holdsData && ledger.carries(-gain);
  advantage = (isCarried ? tieBreak : gain) - quote.due + quote.onHost;
  copiesOnHost = quote.onHost;
  paysForCopies = gain > quote.onDevice;
  lacksSamples = run->known.device.samples < 2;
  if (!isFavoured()) {
    ledger.promise(uses, context.canStay ? gain : 0);
    return;
  }
  // Until the device has the data, the same first copy is quoted again and again.
  double unearned = ledger.takeUnearned(uses);
  strategy->favour(*run, size.cycles,
                   context.site.deviceRuns ? quote.onDevice : quote.due + unearned);
}

bool Placement::prefersDevice(DataNeeds needs) {
  if (lacksDevice() || context.site.pause) {
    reason = context.site.pause ? "the device could not take it before"
                                : "there is no OpenCL device [tornado-device]";
    context.site.pause -= context.site.pause != 0;
    return false;
  }
  weighCopies(needs);
  // It will have to follow its data, once the loops around it have their kernels.
  if (!isFavoured())
    return (isInTimeLoop || context.batch.isOpen()) && mayBuildAhead() && canAffordKernel();
  std::uint64_t earlier = context.site.deviceRuns;
  isTimed = isMeasuring() && (!hasOwnMemory || lacksSamples || std::has_single_bit(earlier) ||
                              earlier % SitePlacement::runsPerSample == 0);
  if (!isReady())
    return false;
  start = isTimed ? secondsNow() : 0;
  return true;
}

void Placement::deviceRan(bool isNewPlan, double secondsToSend) {
  ++context.site.deviceRuns;
  context.site.failures = 0;
  run->next = SetUp::None;
  double now = isTimed ? secondsNow() : 0;
  {
    SharedStrategy strategy;
    if (hasOwnMemory && context.site.deviceRuns == 1 && isMeasuring())
      strategy->budget.writeOffMove(strategy.books(), strategy->secondsOfBuilds());
    strategy->offload(*run, size.cycles);
    sparedInThread += strategy->hostSeconds(*run, size.cycles);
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

std::optional<HostRun> Placement::timeHost(bool isDeviceInUse, const Overhead &current) {
  bool isDue = !isTiny() || context.site.tinyRuns++ % SitePlacement::tinyRunsPerSample == 0;
  if (!isDue || !run || !isMeasuring())
    return std::nullopt;
  return HostRun{run, size.cycles, secondsNow(),
                 isBeingSetUp()  ? Disturbance::BySetUp
                 : isDeviceInUse ? Disturbance::ByDevice
                                 : Disturbance::None,
                 lossInThread() + current.secondsPending()};
}

} // namespace tornado::runtime
