#include "Slices/SlicedLaunch.h"

#include "Device/Calibration.h"
#include "Device/SideBySide.h"
#include "Execution/Results.h"
#include "Launch/Handover.h"
#include "Slices/BatchRun.h"
#include "Support/Messages.h"
#include "Support/Settings.h"
#include "Support/Stopwatch.h"

namespace tornado::runtime {
namespace {

constexpr std::size_t mostKeptSplits = 16;

Room roomFor(const Plan &plan) { return {plan.target.device, plan.target.properties.memoryLimit}; }

/// `spanOf` gives the range that a segment's copy takes.
template <class SpanOf> bool fitsDevice(const Plan &plan, SpanOf spanOf) {
  Room room = roomFor(plan);
  std::vector<ByteRange> copies;
  std::uint64_t pooled = 0;
  for (const Segment &segment : plan.demands.segments)
    if (segment.isPooled)
      pooled += sizeOf(segment.bytes);
    else if (!segment.isInPlace)
      copies.push_back(spanOf(segment));
    else if (sizeOf(segment.bytes) > room.inBuffer)
      return false;
  // A pool is one buffer, which lasts only for its launch.
  return pooled <= room.inBuffer && room.holds(copies);
}

bool writesInPlace(const Plan &plan) {
  return std::ranges::any_of(plan.demands.segments, [](const Segment &segment) {
    return segment.isInPlace && segment.isWritten;
  });
}

double speedOf(Device &device) {
  constexpr double coresInGpuUnit = 8;
  const DeviceInfo &info = device.info();
  return settings().measuresPlacement
             ? measuredSpeedOf(device)
             : info.computeUnits * (info.kind == DeviceKind::Cpu ? 1 : coresInGpuUnit);
}

void logDecision(const std::string &text) {
  if (settings().logPlan)
    logStep(text);
  else if (settings().logKernels)
    logLine(text);
}

} // namespace

SlicedLaunch::SlicedLaunch(Site &site, KeptSplits &earlier, Device &first, const Context &context)
    : site(site), shares(earlier.shares), splits(earlier.splits), first(first), context(context),
      residency(context.workspace.residency),
      wantsAll(site.properties.device == "all" && devices().size() > 1) {}

bool SlicedLaunch::repeat() {
  auto found = std::ranges::find_if(
      splits, [&](const KeptSplit &split) { return split.front().key == context.key; });
  if (found == splits.end())
    return false;
  if (context.uniforms.hasFailed || !std::ranges::all_of(*found, [&](KeptExecution &slice) {
        return slice.holds(residency, context.workspace);
      })) {
    splits.erase(found);
    return false;
  }
  splits.splice(splits.begin(), splits, found);
  findPartners();
  runSplit(*found, false);
  return true;
}

bool SlicedLaunch::run(const Footprint &footprint, Evaluator &evaluator) {
  // Nothing says that an explicit kernel's groups keep apart, and the iterations of scans and
  // wavefronts do not.
  if (context.model.loop.origin == bundle::Origin::Kernel ||
      context.model.kernel.carried != bundle::Carried::Nothing)
    return false;
  Room room(first.info(), site.properties.memoryLimit);
  if (!wantsAll && spansOf(footprint).bytes() <= std::min(room.total, room.inBuffer))
    return false;
  Plan whole(footprint, evaluator, {first.info(), site.properties});
  Slicer slicer(whole, context.arguments);
  findPartners();

  std::optional<std::string> obstacle;
  if (partners.size() > 1) {
    std::vector<Part> parts = divide(slicer);
    obstacle = judge(slicer, parts);
    // In place, a slice counts as writing all between its first byte and its last.
    if (obstacle) {
      for (Part &part : parts)
        part.slice.mayWorkInPlace = false;
      obstacle = judge(slicer, parts);
    }
    if (!obstacle) {
      runSplit(makeSplit(slicer, parts, evaluator), true);
      return true;
    }
  }
  if (!fitsDevice(whole, [](const Segment &segment) { return segment.bytes; })) {
    runBatches(slicer);
    return true;
  }
  if (obstacle && settings().logFallback)
    logLine(describe(context.model.loop) + " is not split: " + *obstacle);
  return false;
}

void SlicedLaunch::findPartners() {
  if (!wantsAll) {
    partners = {{&first}};
    return;
  }
  const bundle::Kernel &kernel = context.model.loop.kernel;
  for (Device *device : devices())
    if (const DeviceInfo &info = device->info();
        !info.driver.miscompiles && (info.hasDoubles || !kernel.needsDoubles) &&
        (info.hasLongAtomics || !kernel.needsLongAtomics) &&
        context.reals.suits(info, site.properties.device))
      partners.push_back({device});
  if (!shares) {
    std::vector<double> speeds;
    speeds.reserve(partners.size());
    for (Partner partner : partners)
      speeds.push_back(speedOf(*partner.device));
    shares.emplace(std::move(speeds));
  }
  for (std::size_t index = 0; index < partners.size(); ++index)
    partners[index].fraction = shares->fractions()[index];
}

std::vector<SlicedLaunch::Part> SlicedLaunch::divide(const Slicer &slicer) const {
  std::vector<Part> parts;
  std::vector<std::uint64_t> counts = shares->divide(slicer.trips);
  std::uint64_t taken = 0;
  for (std::size_t index = 0; index < counts.size(); taken += counts[index++])
    if (counts[index])
      parts.push_back({partners[index].device,
                       {.first = taken,
                        .count = counts[index],
                        .number = unsigned(index),
                        .mayWorkInPlace = true}});
  return parts;
}

std::optional<std::string> SlicedLaunch::judge(const Slicer &slicer,
                                               const std::vector<Part> &parts) const {
  std::deque<Plan> plans;
  WriteSets writes;
  for (const Part &part : parts) {
    Evaluator evaluator = slicer.newEvaluator();
    const Plan &plan = plans.emplace_back(slicer.footprintOf(part.slice, evaluator), evaluator,
                                          Target{part.device->info(), site.properties});
    if (plan.demands.needsPool)
      return "its rows lie too far apart";
    if (plan.mayBeUndone != slicer.whole.mayBeUndone)
      return "only a part of it could be undone";
    writes.add(plan);
  }
  if (std::optional<std::string> array = writes.findConflict())
    return "several devices might write the same part of '" + *array + "'";

  // Where slices overlap, each device has room for all of them.
  for (const Plan &plan : plans) {
    auto spanOf = [&](const Segment &segment) {
      ByteRange span = segment.bytes;
      for (ByteRange before; std::exchange(before, span) != span;)
        for (const Plan &other : plans)
          for (const Segment &neighbour : other.demands.segments)
            if (!neighbour.isInPlace && overlap(neighbour.bytes, span))
              span = hull(span, neighbour.bytes);
      return span;
    };
    if (!fitsDevice(plan, spanOf))
      return "its part does not fit " + plan.target.device.label;
  }
  return std::nullopt;
}

KeptSplit &SlicedLaunch::makeSplit(const Slicer &slicer, const std::vector<Part> &parts,
                                   const Evaluator &ofWhole) {
  KeptSplit split;
  std::map<Scan, Range> scans = ofWhole.scanned;
  for (const Part &part : parts) {
    Evaluator evaluator = slicer.newEvaluator();
    Footprint footprint = slicer.footprintOf(part.slice, evaluator);
    // That the slices are independent rests on the data that the whole was judged by.
    evaluator.scanned.insert(ofWhole.scanned.begin(), ofWhole.scanned.end());
    evaluator.peeked.insert(evaluator.peeked.end(), ofWhole.peeked.begin(), ofWhole.peeked.end());
    split.emplace_back(context.key, std::move(footprint), evaluator,
                       Target{part.device->info(), site.properties},
                       Execution::Options{*part.device, residency.queue(*part.device, 0), residency,
                                          context.cause});
    scans.merge(evaluator.scanned);
  }
  // A range is known to be unchanged only while it lies in one mirror.
  for (const auto &[scan, range] : ofWhole.scanned)
    residency.watch(scan.bytes);
  bind(split);
  context.workspace.remember(scans);
  for (KeptExecution &slice : split)
    slice.date(residency);
  if (splits.size() == mostKeptSplits)
    splits.pop_back();
  return splits.emplace_front(std::move(split));
}

/// Binding one slice may join mirrors, and so take another's copies away.
void SlicedLaunch::bind(KeptSplit &split) const {
  // These would take the others' halos away in every round.
  for (KeptExecution &slice : split)
    if (writesInPlace(slice.execution.plan))
      slice.execution.bind();
  for (std::size_t round = 0; round < split.size() + 4; ++round) {
    std::uint64_t generation = residency.changes.generation();
    for (KeptExecution &slice : split)
      if (!writesInPlace(slice.execution.plan))
        slice.execution.bind();
    if (generation == residency.changes.generation())
      return;
  }
  throw Fallback(Fallback::Kind::Surprising,
                 "its parts do not fit their devices together [tornado-device]");
}

void SlicedLaunch::runSplit(KeptSplit &split, bool isNew, const Verdicts &earlier) {
  if (!isNew)
    bind(split);
  std::vector<Execution *> slices;
  std::string description;
  for (KeptExecution &kept : split) {
    const Plan &plan = slices.emplace_back(&kept.execution)->plan;
    used.push_back(&plan.target.device);
    resident.push_back(&plan);
    description += (description.empty() ? " is split: " : ", ") +
                   std::to_string(plan.footprint.slice->count) + " iterations on " +
                   plan.target.device.label;
  }
  logDecision(describe(context.model.loop) + description);
  for (Execution *slice : slices)
    slice->prepareSlice();
  residency.wait(context.cause);

  std::vector<std::vector<std::byte>> states(slices.size());
  std::vector<Shares::Sample> samples(partners.size());
  const std::vector<std::uint64_t> *results = nullptr;
  Verdicts verdicts;
  try {
    runSideBySide(slices.size(), [&](std::size_t index) {
      Stopwatch stopwatch;
      states[index] = slices[index]->runSlice(context.uniforms, earlier);
      const Slice &slice = *slices[index]->plan.footprint.slice;
      samples[slice.number] = {slice.count, stopwatch.seconds()};
    });
    results = &slices[0]->combine(states, context.uniforms, earlier);
    if (earlier.empty())
      verdicts = verdictsIn(slices[0]->plan, *results);
  } catch (const std::exception &error) {
    for (Execution *slice : slices)
      slice->undoSlice(dynamic_cast<const Fallback *>(&error) ? nullptr : &error);
    splits.clear();
    throw;
  }
  if (!verdicts.empty()) {
    for (Execution *slice : slices)
      slice->undoSlice(nullptr);
    used.clear();
    resident.clear();
    return runSplit(split, false, verdicts);
  }

  try {
    for (Execution *slice : slices)
      slice->keepSlice();
    storeResults(context.model, *results, context.uniforms, residency, context.cause);
  } catch (const std::exception &error) {
    dataIsLost(describe(context.model.loop) + " failed after it had changed data", error);
  }
  // A first launch may include a part of the build.
  if (!isNew)
    learn(samples);
}

void SlicedLaunch::learn(std::span<const Shares::Sample> samples) {
  if (shares && settings().measuresPlacement && shares->learn(samples))
    outdated = std::exchange(splits, {});
}

void SlicedLaunch::runBatches(const Slicer &slicer) {
  Cause full = context.cause.because("the device's memory is full");
  recallLeftovers(slicer.whole.footprint, residency, full);
  BatchPlan plan(slicer, first, partners);
  BatchRun batches(plan, context.uniforms, context.cause);
  context.workspace.residency.evictAll(full);
  context.workspace.flush(full);
  logDecision(describe(context.model.loop) + " runs in " + plan.describe());
  std::vector<std::uint64_t> results = batches.run();
  storeResults(context.model, results, context.uniforms, residency, context.cause);

  std::vector<Shares::Sample> samples;
  for (Partner partner : partners)
    if (samples.emplace_back(batches.sampleOf(*partner.device)).iterations)
      used.push_back(&partner.device->info());
  if (site.tripsInBatches != UINT64_MAX)
    learn(samples);
  site.tripsInBatches = std::min(site.tripsInBatches, slicer.trips);
}

} // namespace tornado::runtime
