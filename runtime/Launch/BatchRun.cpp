#include "Launch/BatchRun.h"

#include "Device/SideBySide.h"
#include "Launch/Execution.h"
#include "Support/Stopwatch.h"

namespace tornado::runtime {

BatchRun::BatchRun(BatchPlan &plan, Uniforms &uniforms, const Cause &cause)
    : plan(plan), uniforms(uniforms), cause(cause), states(plan.batches.size()) {
  // Once a batch has stored its results, the host cannot take over.
  for (const BatchPlan::Batch &batch : plan.batches)
    for (const Segment &segment : batch.plan.demands.segments)
      requireCopyable(segment.doubtful(), segment.name);
  for (const Segment &segment : plan.held)
    requireCopyable(segment.doubtful(), segment.name);
  for (Device *device : plan.lanes)
    lanes.push_back({*device, device->openStream()});
  for (BatchPlan::Batch &batch : plan.batches)
    KernelCall built(batch.plan, *lanes[batch.lane].stream, cause.account, false);
}

std::vector<std::uint64_t> BatchRun::run() {
  // Keeping what the batches overwrite would take as much memory again, which the host may lack.
  const Plan &first = plan.batches[0].plan;
  bool hasTrial = (plan.mayBeUndone || first.verdictCount) && !plan.isRepeatable;
  if (hasTrial)
    verdicts = verdictsIn(first, pass(true));
  try {
    std::vector<std::uint64_t> results = pass(false);
    if (hasTrial)
      return results;
    verdicts = verdictsIn(first, results);
    return verdicts.empty() ? results : pass(false);
  } catch (const std::exception &error) {
    if (hasStored && !plan.isRepeatable)
      dataIsLost(describe(first.footprint.model.loop) +
                     " failed after some batches had changed data",
                 error);
    throw;
  }
}

std::vector<std::uint64_t> BatchRun::pass(bool isTrial) {
  std::list<Replica> held;
  hold(held);
  turn = 0;
  runSideBySide(lanes.size(), [&](std::size_t number) { runLane(number, isTrial); });

  BatchPlan::Batch &first = plan.batches[0];
  Lane &lane = lanes[first.lane];
  std::vector<std::uint64_t> results = KernelCall(first.plan, *lane.stream, cause.account, false)
                                           .combine(states, uniforms, verdicts);
  if (isTrial)
    return results;
  try {
    for (std::size_t index = 0; index < plan.held.size(); ++index)
      store(*lane.held[index], plan.held[index]);
  } catch (const std::exception &error) {
    dataIsLost(describe(first.plan.footprint.model.loop) + " failed after it had changed data",
               error);
  }
  return results;
}

void BatchRun::hold(std::list<Replica> &replicas) {
  for (Lane &lane : lanes)
    lane.held.clear();
  for (const BatchPlan::Batch &batch : plan.batches) {
    Lane &lane = lanes[batch.lane];
    if (lane.held.size() == plan.held.size())
      continue;
    for (const Segment &segment : plan.held)
      lane.held.push_back(&supply(replicas, segment, lane));
    lane.stream->finish();
    for (Lane &other : lanes)
      if (&other != &lane && &other.device == &lane.device)
        other.held = lane.held;
  }
}

Replica &BatchRun::supply(std::list<Replica> &replicas, const Segment &segment, Lane &lane) const {
  Replica &replica = replicas.emplace_back(lane.device, *lane.stream, segment.bytes, segment.bytes,
                                           segment.base, segment.name);
  replica.supply(segment.needed, segment.maybeWritten, *lane.stream, cause);
  replica.valid.add(segment.certainlyWritten);
  replica.countData();
  return replica;
}

void BatchRun::store(Replica &replica, const Segment &segment) const {
  replica.dirty = writesOf(segment);
  replica.writeBack(segment.bytes, cause.because("the loop runs in batches"));
}

void BatchRun::runLane(std::size_t number, bool isTrial) {
  Stopwatch stopwatch;
  try {
    for (std::size_t batch = 0; batch < plan.batches.size() && !hasFailed; ++batch)
      if (plan.batches[batch].lane == number)
        runBatch(batch, lanes[number], isTrial);
  } catch (...) {
    std::lock_guard lock(mutex);
    hasFailed = true;
    turnEnded.notify_all();
    throw;
  }
  lanes[number].seconds += stopwatch.seconds();
}

void BatchRun::runBatch(std::size_t number, Lane &lane, bool isTrial) {
  Plan &own = plan.batches[number].plan;
  std::list<Replica> passing;
  std::vector<Location> locations;
  for (const Segment &segment : own.demands.segments) {
    const Segment *held = plan.heldAround(segment);
    const Replica &replica =
        held ? *lane.held[held - plan.held.data()] : supply(passing, segment, lane);
    locations.push_back(
        {&replica.buffer(), replica.bufferBytes(), replica.offsetOf(segment.bytes.begin)});
  }
  KernelCall call(own, *lane.stream, cause.account, false);
  call.place(locations);

  if (plan.takesTurns && !awaitTurn(number, lane))
    return;
  call.enqueue(uniforms, verdicts);
  call.readResults();
  states[number] = call.readStates();
  lane.iterations += own.footprint.slice->count;
  // The sequential loop stores nothing past an iteration that fails.
  if (plan.mayBeUndone && !awaitTurn(number, lane))
    return;
  if (plan.takesTurns || plan.mayBeUndone)
    endTurn();
  if (isTrial)
    return;

  hasStored = true;
  auto replica = passing.begin();
  for (const Segment &segment : own.demands.segments)
    if (!plan.heldAround(segment))
      store(*replica++, segment);
}

bool BatchRun::awaitTurn(std::size_t batch, Lane &lane) {
  Stopwatch stopwatch;
  std::unique_lock lock(mutex);
  turnEnded.wait(lock, [&] { return turn == batch || hasFailed; });
  lane.seconds -= stopwatch.seconds();
  return !hasFailed;
}

void BatchRun::endTurn() {
  std::lock_guard lock(mutex);
  ++turn;
  turnEnded.notify_all();
}

Shares::Sample BatchRun::sampleOf(const Device &device) const {
  Shares::Sample sample;
  for (const Lane &lane : lanes)
    if (&lane.device == &device)
      sample = {sample.iterations + lane.iterations, std::max(sample.seconds, lane.seconds)};
  return sample;
}

} // namespace tornado::runtime
