#include "Placement/Strategy.h"

#include <cmath>
#include <utility>

namespace tornado::runtime {
namespace {

constexpr double queuedSeconds = 6e-6, awaitedSeconds = 20e-6, cpuLaunchSeconds = 60e-6;
/// Of a small copy each way, and a wait between them.
constexpr double roundTripSeconds = 50e-6;
constexpr double gpuSpeedUp = 100, gpuItemSlowdown = 100;
/// How much faster than its estimate the host may turn out to be.
constexpr double doubt = 3;
/// A device that beats the estimate by less has to let the host be measured.
constexpr double clearWin = 10;
/// An estimate that is further above the device's time is wrong, as for a loop that ends early.
constexpr double mostCpuSpeedUp = 100, mostGpuSpeedUp = 10'000;
/// The device has to win by this factor, and a set-up has to pay by that one.
constexpr double margin = 1.05, setUpMargin = 1.5;
/// A built kernel is cached, so the first run of a command may make it for a few later ones.
constexpr double processesPerBuild = 4;
/// A process may end just after its set-up. On a CPU, where little is lost by being late, that
/// waits until it would add no more than a tenth.
constexpr double cpuPatience = 5;
/// The loser is measured again after the winner has run for this many times what that costs.
constexpr double oldAge = 200;
/// The next trial of a command line that has lost then costs a few percent.
constexpr double patienceAfterFailure = 32;
constexpr double similarity = 4;

double ratioOf(double a, double b) { return std::max(a / b, b / a); }

/// The most that a GPU can gain from so many work-items.
double parallelSpeedUp(const Case &run) {
  return run.known.items * std::max(run.traits.codeSpeedUp, 1.0) /
         (gpuItemSlowdown * run.traits.hostThreads);
}

/// Waking a team takes up to a millisecond. A thread that shares its core runs half of the time, in
/// slices.
double mostDelayBy(Disturbance disturbance, double seconds) {
  constexpr double waking = 1e-3, timeSlice = 0.02;
  return disturbance == Disturbance::BySetUp    ? seconds / 2 + timeSlice
         : disturbance == Disturbance::ByDevice ? waking
                                                : 0;
}

void grow(Pace &pace, double seconds, double trialSeconds) {
  pace.age += seconds;
  if (pace.isKnown() && pace.age > oldAge * trialSeconds)
    pace = {pace.secondsPerCycle};
}

} // namespace

Strategy::Strategy(History history, std::uint64_t command, unsigned cores)
    : history(std::move(history)), command(command), cores(cores) {
  const std::vector<Experience> &known = this->history.experiences;
  auto latest = std::ranges::find(known, command, &Experience::command);
  hasFailed = latest != known.end() && latest->hasFailed;
}

Case *Strategy::find(const LoopTraits &loop, Size size) {
  auto found = cases.find({loop.identity, size.category});
  return found == cases.end() ? nullptr : &found->second;
}

Case &Strategy::add(const LoopTraits &loop, Size size, Workload workload) {
  auto [entry, isNew] = cases.try_emplace({loop.identity, size.category});
  Case &run = entry->second;
  if (!isNew)
    return run;
  run.traits = loop;
  run.scale = workload.cycles / size.cycles;
  auto stored = std::ranges::find_if(history.experiences, [&](const Experience &known) {
    return known.loop == loop.identity && known.category == size.category;
  });
  if (stored != history.experiences.end())
    run.known = *stored;
  else
    run.known = {
        loop.identity, size.category, 0, 0, {assumedSecondsPerCycle / loop.hostThreads}, {}};
  // What a plan has shown for this very size is better than a doubtful estimate.
  bool isDoubtful =
      workload.surerItems && *workload.surerItems < clearWin * gpuItemSlowdown * loop.hostThreads;
  bool wasPlanned =
      isDoubtful && run.known.cycles == workload.cycles && run.known.items < workload.items;
  run.known.cycles = workload.cycles;
  run.known.mostSourceBytes = loop.mostSourceBytes;
  run.known.items = wasPlanned ? run.known.items : workload.items;
  run.areItemsDoubtful = isDoubtful && !wasPlanned;
  if (run.known.command == command) {
    run.foreseenRuns = run.known.runs;
    prospect = prospect.value_or(run.known.prospect);
  }
  borrow(run);
  revise(run);
  return run;
}

/// Fills in what is not known from the nearest size at which it is.
void Strategy::borrow(Case &run) const {
  std::vector<const Experience *> others;
  for (auto at = cases.lower_bound({run.known.loop, 0});
       at != cases.end() && at->first.first == run.known.loop; ++at)
    others.push_back(&at->second.known);
  for (const Experience &known : history.experiences)
    if (known.loop == run.known.loop)
      others.push_back(&known);
  auto distance = [&](const Experience *other) {
    return std::max(ratioOf(other->cycles, run.known.cycles),
                    ratioOf(other->items, run.known.items));
  };
  std::ranges::sort(others, {}, distance);
  run.known.wasBuilt = std::ranges::any_of(others, &Experience::wasBuilt);
  for (Pace Experience::*side : {&Experience::host, &Experience::device}) {
    auto nearest =
        std::ranges::find_if(others, [&](auto *other) { return (other->*side).samples; });
    if (nearest != others.end() && !(run.known.*side).isKnown() && !run.known.runs)
      run.known.*side = {((*nearest)->*side).secondsPerCycle, 0, distance(*nearest) <= similarity};
  }
}

double Strategy::launchSeconds(const Case &run) const {
  return device().isCpu ? cpuLaunchSeconds : run.traits.hasResults ? awaitedSeconds : queuedSeconds;
}

double Strategy::hostSeconds(const Case &run, double cycles) const {
  return run.known.host.secondsPerCycle * cycles;
}

/// One bad sample is forgiven, as long as a build could explain it.
bool Strategy::believesDevice(const Case &run) const {
  const Pace &pace = run.known.device;
  double loss = (pace.secondsPerCycle * margin - run.known.host.secondsPerCycle) * run.known.cycles;
  return pace.isKnown() && (pace.samples != 1 || loss < 0 || loss > device().build);
}

double Strategy::deviceSeconds(const Case &run, double cycles) const {
  if (believesDevice(run))
    return run.known.device.secondsPerCycle * cycles;
  double speedUp = device().isCpu
                       ? std::min<double>(device().computeUnits, run.known.items) *
                             run.traits.codeSpeedUp / (run.traits.hostThreads * run.slowdownOnCpu)
                       : std::min(gpuSpeedUp, parallelSpeedUp(run));
  return launchSeconds(run) + hostSeconds(run, cycles) / speedUp;
}

double Strategy::gain(const Case &run, double cycles) const {
  double host = hostSeconds(run, cycles), onDevice = deviceSeconds(run, cycles);
  if (!run.known.host.isKnown() && believesDevice(run)) {
    // The estimate may be far too high, but few work-items cannot beat the host by much.
    bool isClose =
        host < onDevice * clearWin || (!device().isCpu && parallelSpeedUp(run) < clearWin);
    if (run.known.device.samples > 1 && isClose)
      return std::min(0.0, host - onDevice * margin);
    host = std::min(host / doubt, onDevice * (device().isCpu ? mostCpuSpeedUp : mostGpuSpeedUp));
  }
  return host - onDevice * margin;
}

double Strategy::riskOf(const Case &run) const {
  return run.offloaded.cycles > 0 || believesDevice(run) || device().isCpu ? 0 : roundTripSeconds;
}

void Strategy::revise(Case &run) {
  run.isTiny = run.known.host.isKnown() && hostSeconds(run, run.known.cycles) < launchSeconds(run);
  auto &favoured = run.favoured;
  double risk = riskOf(run);
  // A few slow runs raise the pace, but not what the earlier ones took.
  double overstated =
      run.timed.cycles > 0
          ? std::max(0.0, hostSeconds(run, 1) - run.timed.seconds / run.timed.cycles) *
                favoured.cycles
          : 0;
  double saved = favoured.runs
                     ? favoured.runs * (gain(run, favoured.cycles / favoured.runs) - risk) -
                           favoured.copies - overstated
                     : 0;
  saving += std::max(0.0, saved - device().load) - std::max(0.0, favoured.saving - device().load);
  favoured.saving = saved;
  double onHost = hostSeconds(run, run.offloaded.cycles);
  // An estimate that is far too high must not hide all other losses.
  if (!run.known.host.isKnown() && run.known.device.isKnown())
    onHost = std::min(onHost, run.known.device.secondsPerCycle * run.offloaded.cycles * gpuSpeedUp);
  spared += onHost - std::exchange(run.offloaded.hostSeconds, onHost);
}

void Strategy::offload(Case &run, double cycles) {
  run.offloaded.cycles += cycles;
  expectedOfHost += hostSeconds(run, cycles);
  expectedOfDevice += deviceSeconds(run, cycles);
  revise(run);
}

Budget::Books Strategy::booksAt(double elapsed, double spent) const {
  return {.elapsed = elapsed,
          .spent = spent + delay,
          .spared = spared,
          .foreseen = hasFailed ? 0 : prospect.value_or(savingAhead()),
          .expectedOfHost = expectedOfHost,
          .expectedOfDevice = expectedOfDevice};
}

bool Strategy::foreseesGain() const {
  return !hasFailed && std::ranges::any_of(history.experiences, [&](const Experience &known) {
    return known.command == command && known.wasBuilt &&
           known.prospect >= setUpMargin * (device().start + device().load);
  });
}

double Strategy::worthOfKernel(const Case &run, double advantage) const {
  double growth = run.recurs() && saving > 0 ? 1 + savingAhead() / saving : 1;
  return std::max(savingOfLoop(run.known.loop) * growth, advantage * double(run.foreseenRuns));
}

void Strategy::favour(Case &run, double cycles, double copySeconds) {
  firstFavoured = firstFavoured.value_or(latest);
  ++run.favoured.runs;
  run.favoured.cycles += cycles;
  work += cycles;
  run.favoured.copies += copySeconds;
  revise(run);
}

double Strategy::secondsOfBuild(const Case &run) const {
  // The worst that NVIDIA's compiler has shown. Its time then grows faster than the source does.
  constexpr double bytesInOneSecond = 64 << 10;
  double size = double(run.sourceBytes) / bytesInOneSecond;
  return std::max(device().build, size * std::sqrt(size));
}

double Strategy::priceOfBuild(const Case &run) const {
  // The build would take its core from the program's threads, which all wait for the slowest.
  if (device().isCpu && fillsCores(run))
    return secondsOfBuild(run) * cpuPatience;
  // A command that has run before without the kernel is not to get slower.
  return secondsOfBuild(run) / (prospect ? 1 : processesPerBuild);
}

double Strategy::savingOfLoop(std::uint64_t loop) const {
  double total = 0;
  for (auto at = cases.lower_bound({loop, 0}); at != cases.end() && at->first.first == loop; ++at)
    total += std::max(0.0, at->second.favoured.saving);
  return total;
}

bool Strategy::isWorthStarting(const Case &run) const {
  double setUp = device().start + device().load;
  double blind =
      setUp * (device().isCpu ? cpuPatience : 1) + (run.known.wasBuilt ? 0 : priceOfBuild(run));
  if (hasFailed)
    return saving >= blind * patienceAfterFailure;
  // Where less than half of the time would be saved, small costs can eat that up.
  double share = saving / std::max(latest - firstFavoured.value_or(latest), saving);
  if (!device().isCpu && share > 0)
    blind /= std::min(2 * share, 1.0);
  // If the program stops for the driver and for the builds, the steps to come must pay for both.
  bool stops = !device().isCpu && fillsCores(run);
  double builds = stops && !run.known.wasBuilt ? secondsOfBatch() : 0;
  if (prospect && saving <= setUpMargin * *prospect)
    return *prospect >= std::max(setUpMargin * (setUp + builds), run.known.wasBuilt ? 0 : blind);
  if (stops && saving <= setUpMargin * forecast)
    return savingAhead() >= setUpMargin * (blind + builds);
  if (stops && saving <= setUpMargin * ceiling && ceiling - saving < setUpMargin * (blind + builds))
    return false;
  return saving >= blind || savingAhead() >= setUpMargin * blind;
}

double Strategy::secondsOfBatch() const {
  // From NVIDIA's driver: what even a small kernel takes while others are built beside it, and its
  // usual speed on a large one.
  constexpr double leastBesideOthers = 0.45, bytesPerSecond = 200e3;
  std::map<std::uint64_t, std::uint64_t> lacking = sourcesLacking();
  for (const Experience &known : history.experiences)
    if (known.command == command && Case::isRecurrence(known.runs) && !known.wasBuilt)
      lacking[known.loop] = known.mostSourceBytes;
  double small = std::max(device().build, leastBesideOthers), largest = 0;
  for (auto [loop, bytes] : lacking)
    largest = std::max(largest, double(bytes) / bytesPerSecond);
  return small + std::max(largest, small * double(lacking.size()) / builders());
}

double Strategy::secondsOfWorkLeft(const Case &run) const {
  if (!run.known.host.isKnown())
    return hostSeconds(run, run.known.cycles) / doubt;
  bool isForeseen = saving > 0 && saving <= setUpMargin * forecast;
  return isForeseen ? (latest - firstFavoured.value_or(latest)) * savingAhead() / saving : INFINITY;
}

Urgency Strategy::urgencyOf(SetUp step, const Case &run, double advantage) const {
  double certain = run.known.host.isKnown() || believesDevice(run) ? advantage : advantage / doubt;
  if (step == SetUp::Start) {
    // Waiting risks no more than the set-up, and not waiting may cost all that is estimated.
    double setUp = device().start + device().load, estimated = hostSeconds(run, run.known.cycles);
    bool isWorth = isWorthStarting(run),
         isLong = !run.known.host.isKnown() && estimated > doubt * setUp &&
                  estimated > doubt * deviceSeconds(run, run.known.cycles) &&
                  advantage * 2 > gain(run, run.known.cycles);
    return (certain > setUpMargin * setUp || isLong) && (run.known.wasBuilt || isWorth)
               ? Urgency::Now
           : isWorth ? Urgency::Background
                     : Urgency::NotYet;
  }
  if (certain > (step == SetUp::Load ? device().load : secondsOfBuild(run)))
    return Urgency::Now;
  // A long build is not begun on an estimate, when this very run will measure the host.
  if (step == SetUp::Build && !run.known.host.isKnown() &&
      secondsOfBuild(run) > doubt * device().build)
    return Urgency::NotYet;
  // A process cannot end while its driver is building.
  if (step == SetUp::Build && device().isCpu && secondsOfWorkLeft(run) < secondsOfBuild(run) / 2)
    return Urgency::NotYet;
  // The loops of a time loop share the wait for their kernels.
  return worthOfKernel(run, advantage) >=
                 (step == SetUp::Load ? setUpMargin * device().load
                                      : priceOfBuild(run) / (run.recurs() ? builders() : 1))
             ? Urgency::Background
             : Urgency::NotYet;
}

bool Strategy::canDoWithoutVariant(const Case &run, double copies) const {
  // With so little data it cannot split a time loop, and the program would stop for the build.
  return !device().isCpu && fillsCores(run) && run.known.wasBuilt &&
         copies <= 2 * roundTripSeconds &&
         std::max(run.forgone, gain(run, run.known.cycles) * double(run.foreseenRuns)) <
             device().build;
}

std::map<std::uint64_t, std::uint64_t> Strategy::sourcesLacking() const {
  std::map<std::uint64_t, std::uint64_t> loops;
  for (const auto &[key, run] : cases)
    if (run.recurs() && !run.known.wasBuilt && !run.wasRefused)
      loops[run.known.loop] = run.known.mostSourceBytes;
  return loops;
}

bool Strategy::fillsCores(const Case &run) const {
  return run.traits.hostThreads > 1 && run.traits.hostThreads >= cores;
}

double Strategy::secondsOfRound() const {
  double longest = 0;
  for (const auto &[key, run] : cases)
    longest = std::max(longest, run.favoured.runs > 1 ? run.period : 0);
  return longest;
}

void Strategy::hostEnded(Case &run, double now, double waited) {
  // A loop may run several times in a row before the others have their turn.
  constexpr double fading = 0.9;
  run.period = run.lastEnd > 0 ? std::max(now - waited - run.lastEnd, fading * run.period) : 0;
  run.lastEnd = now - waited;
  latest = now;
}

void Strategy::hostRan(Case &run, double cycles, double seconds, Disturbance disturbance) {
  measuredSeconds += seconds;
  double excused =
      std::clamp(seconds - hostSeconds(run, cycles), 0.0, mostDelayBy(disturbance, seconds));
  delay += disturbance == Disturbance::ByDevice && run.known.host.isKnown() ? excused : 0;
  run.known.host.add((seconds - excused) / cycles);
  run.timed.cycles += cycles;
  run.timed.seconds += seconds - excused;
  grow(run.known.device, seconds,
       run.known.device.secondsPerCycle * cycles + (run.next == SetUp::None ? 0 : device().start));
  revise(run);
}

void Strategy::deviceRan(Case &run, double cycles, double seconds, bool isFirst) {
  measuredSeconds += seconds;
  kernelBuilt(run);
  // Only a run that is timed is waited for.
  if (!device().isCpu && !run.traits.hasResults)
    seconds =
        std::max(seconds - (awaitedSeconds - queuedSeconds), std::min(seconds, queuedSeconds));
  run.known.device.add(seconds / cycles);
  if (!isFirst)
    run.known.device.samples = 2;
  grow(run.known.host, seconds, hostSeconds(run, cycles));
  revise(run);
}

bool Strategy::wantsTrialPlan(const Case &run) const {
  // A plan may scan index arrays, which takes about as long as a run.
  constexpr double secondsOfPlan = 1e-3;
  return run.areItemsDoubtful && !device().isCpu && !run.known.device.isKnown() &&
         gain(run, run.known.cycles) > secondsOfPlan;
}

void Strategy::planHas(Case &run, double items, double slowdownOnCpu) {
  run.areItemsDoubtful = false;
  run.slowdownOnCpu = slowdownOnCpu;
  if (!device().isCpu)
    run.known.items = std::min(run.known.items, items);
  revise(run);
}

void Strategy::deviceRefused(Case &run) {
  run.wasRefused = true;
  run.favoured.runs = run.favoured.cycles = run.favoured.copies = 0;
  revise(run);
}

void Strategy::setUpTook(SetUp step, double seconds) {
  measuredSeconds += seconds;
  buildSeconds += step == SetUp::Build ? seconds : 0;
  DeviceCosts &costs = history.device;
  approach(step == SetUp::Start  ? costs.start
           : step == SetUp::Load ? costs.load
                                 : costs.build,
           seconds);
}

void Strategy::copyTook(std::size_t bytes, double seconds) {
  constexpr std::size_t smallestSample = 4 << 20;
  if (bytes >= smallestSample)
    approach(history.device.secondsPerByte, seconds / double(bytes));
}

void Strategy::deviceFound(const DeviceInfo &info) {
  DeviceCosts found = DeviceCosts::typical(info);
  if (found.name == device().name)
    return;
  history.device = found;
  for (Experience &known : history.experiences)
    known.forgetDevice();
  for (auto &[key, run] : cases) {
    run.known.forgetDevice();
    revise(run);
  }
}

bool Strategy::hasLearned() const {
  constexpr double shortestLesson = 0.02;
  return measuredSeconds >= shortestLesson;
}

History Strategy::summary(const History &stored, bool isOver) const {
  History result{device(), {}};
  double total = 0;
  for (const auto &[key, run] : cases)
    total += std::max(0.0, run.favoured.saving - device().load);
  for (const auto &[key, run] : cases)
    if (!run.isTiny || run.known.cycles * assumedSecondsPerCycle > device().load) {
      Experience &known = result.experiences.emplace_back(run.known);
      known.command = command;
      known.hasFailed = spared > 0 ? budget.showsFailure() : hasFailed;
      known.runs = std::max(run.runs, isOver ? 0 : run.foreseenRuns);
      known.prospect = std::max(total, isOver ? 0 : prospect.value_or(0));
      if (run.wasRefused && !known.device.isKnown())
        known.device = {2 * known.host.secondsPerCycle, 2};
    }
  for (Experience known : stored.experiences)
    if (!cases.contains({known.loop, known.category})) {
      if (stored.device.name != device().name)
        known.forgetDevice();
      result.experiences.push_back(known);
    }
  return result;
}

} // namespace tornado::runtime
