#include "Execution/Execution.h"

#include "Device/SharedPages.h"
#include "Execution/Results.h"
#include "Support/Messages.h"
#include "Support/Rounding.h"
#include "Support/Settings.h"

#include <utility>

namespace tornado::runtime {

std::string describe(const bundle::Loop &loop) {
  return bundle::nounFor(loop.origin) + (" '" + loop.name) + loop.instantiation + "' (" +
         loop.file + ':' + std::to_string(loop.line) + ')' +
         (loop.parts.empty() ? ""
          : loop.parts.size() == 1
              ? " with the loops around it"
              : " fused with " + std::to_string(loop.parts.size() - 1) + " more");
}

Execution::Execution(Footprint footprint, Evaluator &evaluator, const Target &target,
                     const Options &options)
    : plan(std::move(footprint), evaluator, target), device(options.device), queue(options.queue),
      residency(options.residency), cause(options.cause),
      // A task schedule may have been promised that all its kernels are built.
      call(plan, queue, cause.account, !residency.scheduleId),
      substitute(findSubstitute(plan, queue, cause.account)) {
  for (const Segment &segment : plan.demands.segments)
    if (segment.isInPlace && plan.kernel.speculates)
      requireCopyable(segment.bytes, segment.name);
}

bool Execution::canBeRelocated() const {
  return plan.footprint.rows.empty() && !plan.kernel.speculates && !substitute;
}

bool Execution::hasItsArrays() const {
  return std::ranges::all_of(plan.demands.segments, [&](const Segment &segment) {
    return residency.meets(segment.bytes);
  });
}

void Execution::relocate(const Relocation &relocation) {
  relocation.apply(plan.footprint);
  std::vector<Segment> &segments = plan.demands.segments;
  for (Segment &segment : segments)
    if (std::intptr_t distance = relocation.distanceOf(segment.bytes))
      segment.shift(distance);
  std::ranges::sort(segments, {}, [](const Segment &segment) { return segment.bytes.begin; });
  settledAt = 0;
  doubtObjects();
}

void Execution::bind() {
  const std::vector<Segment> &segments = plan.demands.segments;
  if (settledAt && std::ranges::all_of(segments, [&](const Segment &segment) {
        return residency.changes.hasSpared(segment.bytes, settledAt);
      })) {
    settledAt = residency.changes.generation();
    return;
  }
  std::vector<Location> locations;
  wrapped.clear();
  auto bindAll = [&] {
    return residency.bind(segments, device, queue, plan.target.properties.memoryLimit, cause,
                          reachesSameObjects);
  };
  try {
    bindings = bindAll();
  } catch (const DeviceError &error) {
    if (settings().logFallback)
      logLine(describe(plan.footprint.model.loop) +
              " tries again on an emptied device: " + error.what());
    // Other programs may hold a part of the device's memory.
    residency.evictAll(cause.because("the device's memory is full"));
    bindings = bindAll();
  }
  reachesSameObjects = true;
  if (plan.demands.needsPool)
    pool.emplace(segments, queue, device.info(), cause);
  for (std::size_t index = 0; index < segments.size(); ++index) {
    ByteRange bytes = segments[index].bytes;
    if (segments[index].isPooled) {
      locations.push_back(
          {pool->buffer.get(), pool->sent.size(), std::int64_t(pool->offsets[index])});
      continue;
    }
    if (const Replica *replica = bindings[index].replica) {
      locations.push_back(
          {&replica->buffer(), replica->bufferBytes(), replica->offsetOf(bytes.begin)});
      continue;
    }
    bool needsPages = !device.info().isHostProcessor;
    std::size_t lead = bytes.begin % (needsPages ? sharedPageBytes() : sizeof(std::int64_t));
    wrapped.push_back(queue.wrap(pointerTo(bytes) - lead,
                                 roundUp(lead + sizeOf(bytes), needsPages ? sharedPageBytes() : 1),
                                 segments[index].isWritten));
    locations.push_back({wrapped.back().get(), lead + sizeOf(bytes), std::int64_t(lead)});
  }
  call.place(locations);
  if (substitute)
    substitute->place(locations);
}

std::vector<Execution::Backup> Execution::saveWhatMayBeUndone() {
  std::vector<Backup> backups;
  for (std::size_t index = 0; plan.mayBeUndone && index < bindings.size(); ++index) {
    const Segment &segment = plan.demands.segments[index];
    Replica *replica = bindings[index].replica;
    if (!replica || !segment.isWritten || !replica->dirty.meets(segment.bytes))
      continue;
    Backup &backup =
        backups.emplace_back(Backup{queue.allocate(sizeOf(segment.bytes)), replica, segment.bytes});
    queue.copy(*backup.buffer, 0, replica->buffer(), replica->offsetOf(segment.bytes.begin),
               sizeOf(segment.bytes));
  }
  return backups;
}

void Execution::undo(const std::vector<Backup> &backups) {
  try {
    for (const Backup &backup : backups)
      queue.copy(backup.replica->buffer(), backup.replica->offsetOf(backup.bytes.begin),
                 *backup.buffer, 0, sizeOf(backup.bytes));
  } catch (const DeviceError &error) {
    dataIsLost(describe(plan.footprint.model.loop) + " could not be undone", error);
  }
  for (std::size_t index = 0; index < bindings.size(); ++index)
    if (Replica *replica = bindings[index].replica;
        replica && plan.demands.segments[index].isWritten)
      replica->invalidate(IntervalSet(plan.demands.segments[index].bytes) - replica->dirty);
  residency.changes.note(allMemory);
}

bool Execution::writesOnlyCopy() const {
  for (std::size_t index = 0; index < bindings.size(); ++index)
    if (const Segment &segment = plan.demands.segments[index];
        segment.isWritten && !segment.isPooled &&
        (segment.isInPlace || bindings[index].replica->dirty.meets(segment.bytes)))
      return true;
  return false;
}

void Execution::run(Uniforms &uniforms, bool relaysMayStay, const Verdicts &earlier) {
  const std::vector<Segment> &segments = plan.demands.segments;
  for (std::size_t index = 0; index < bindings.size(); ++index)
    if (Replica *replica = bindings[index].replica)
      replica->order(queue, segments[index].isWritten);
  std::vector<Backup> backups = saveWhatMayBeUndone();
  bool usesSubstitute = substitute && substitute->isChosen(uniforms, !residency.scheduleId);
  if (settings().logKernels || settings().logPlan)
    log(usesSubstitute);

  bool relays = relaysMayStay && !substitute && call.keepsWork() && mayRelayResults(plan);
  std::uint64_t kernelsBefore = queue.kernelsQueued();
  const std::vector<std::uint64_t> *words = nullptr;
  Verdicts verdicts;
  residency.hasQueuedWork = true;
  try {
    if (!substitute)
      call.enqueue(uniforms, earlier, /*hostReadsResults=*/!relays);
    else if (!usesSubstitute || !substitute->enqueue())
      substitute->timeRival([&] { call.enqueue(uniforms, earlier); });
    if (!relays)
      words = &call.readResults();
    if (plan.verdictCount && earlier.empty())
      verdicts = verdictsIn(plan, *words);
    if (pool && verdicts.empty())
      pool->fetch();
  } catch (const Fallback &) {
    undo(backups);
    throw;
  } catch (const std::exception &error) {
    if (queue.kernelsQueued() != kernelsBefore && writesOnlyCopy())
      dataIsLost(describe(plan.footprint.model.loop) + " failed after it had changed data", error);
    undo({});
    throw;
  }
  if (!verdicts.empty()) {
    undo(backups);
    bind();
    return run(uniforms, relaysMayStay, verdicts);
  }

  try {
    noteWrites();
    if (relays && !relayResults(plan, call, uniforms, residency, device, queue, cause))
      words = &call.readResults();
    if (words)
      storeResults(plan.footprint.model, *words, uniforms, residency, cause);
  } catch (const std::exception &error) {
    dataIsLost(describe(plan.footprint.model.loop) + " failed after it had changed data", error);
  }
  if (!call.output.empty()) {
    // A stream may have code of the program's behind it.
    residency.flush(cause.because("the loop prints"));
    std::exchange(call.output, {}).replay();
  }
}

void Execution::noteWrites() {
  const std::vector<Segment> &segments = plan.demands.segments;
  for (std::size_t index = 0; index < bindings.size(); ++index) {
    if (segments[index].isPooled)
      continue;
    if (segments[index].isInPlace) {
      // A failure has to throw here, because `wait` knows only of losses on a device.
      if (segments[index].isWritten)
        queue.finish();
      continue;
    }
    if (settledAt != residency.changes.generation())
      residency.noteWrites(segments[index], bindings[index]);
    residency.noteUse(bindings[index], segments[index].isWritten, cause.account);
  }
  bool usedHostMemory = pool || !wrapped.empty();
  if (usedHostMemory || plan.target.properties.mode == Mode::Blocking)
    residency.wait(cause);
  else if (plan.target.properties.mode == Mode::OutOfOrder)
    queue.start();
  pool.reset();
  wrapped.clear();
  settledAt =
      call.trim() || usedHostMemory || settings().logPlan ? 0 : residency.changes.generation();
}

void Execution::prepareSlice() {
  for (std::size_t index = 0; index < bindings.size(); ++index)
    if (Replica *replica = bindings[index].replica)
      replica->order(queue, plan.demands.segments[index].isWritten);
  sliceBackups = saveWhatMayBeUndone();
  if (settings().logKernels || settings().logPlan)
    log(false);
  kernelsBeforeSlice = queue.kernelsQueued();
  residency.hasQueuedWork = true;
}

std::vector<std::byte> Execution::runSlice(Uniforms &uniforms, const Verdicts &earlier) {
  call.enqueue(uniforms, earlier);
  call.readResults();
  return call.readStates();
}

void Execution::keepSlice() {
  noteWrites();
  sliceBackups.clear();
  // Another slice may have written what this one reads.
  settledAt = 0;
}

void Execution::undoSlice(const std::exception *error) {
  if (error && queue.kernelsQueued() != kernelsBeforeSlice && writesOnlyCopy())
    dataIsLost(describe(plan.footprint.model.loop) + " failed after it had changed data", *error);
  if (error)
    sliceBackups.clear();
  residency.hasQueuedWork |= !sliceBackups.empty();
  undo(sliceBackups);
}

void Execution::log(bool usesSubstitute) {
  std::string text = describe(plan.footprint.model.loop);
  if (settings().logKernels)
    logLine(text + " runs on " + device.info().label + " as " +
            (usesSubstitute ? substitute->describe() : call.describe()));
  std::vector<Step> after;
  for (std::size_t index = 0; index < bindings.size(); ++index)
    if (const Replica *replica = bindings[index].replica)
      for (Step step : replica->stepsBefore(plan.demands.segments[index].isWritten))
        after.push_back(step);
  Step step = logStep("launch " + text + " on " + device.info().label +
                          (wrapped.empty() ? "" : ", in the host's memory"),
                      after);
  for (std::size_t index = 0; index < bindings.size(); ++index)
    if (Replica *replica = bindings[index].replica)
      replica->noteStep(step, plan.demands.segments[index].isWritten);
}

} // namespace tornado::runtime
