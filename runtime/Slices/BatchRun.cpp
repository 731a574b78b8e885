#include "Slices/BatchRun.h"

#include "Device/SideBySide.h"
#include "Execution/Execution.h"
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
  for (Device *device : plan.workers)
    workers.push_back({*device, device->openQueue()});
  for (BatchPlan::Batch &batch : plan.batches)
    KernelCall built(batch.plan, *workers[batch.worker].queue, cause.account, false);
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
  runSideBySide(workers.size(), [&](std::size_t number) { runWorker(number, isTrial); });

  BatchPlan::Batch &first = plan.batches[0];
  Worker &worker = workers[first.worker];
  std::vector<std::uint64_t> results = KernelCall(first.plan, *worker.queue, cause.account, false)
                                           .combine(states, uniforms, verdicts);
  if (isTrial)
    return results;
  try {
    for (std::size_t index = 0; index < plan.held.size(); ++index)
      store(*worker.held[index], plan.held[index]);
  } catch (const std::exception &error) {
    dataIsLost(describe(first.plan.footprint.model.loop) + " failed after it had changed data",
               error);
  }
  return results;
}

void BatchRun::hold(std::list<Replica> &replicas) {
  for (Worker &worker : workers)
    worker.held.clear();
  for (const BatchPlan::Batch &batch : plan.batches) {
    Worker &worker = workers[batch.worker];
    if (worker.held.size() == plan.held.size())
      continue;
    for (const Segment &segment : plan.held)
      worker.held.push_back(&supply(replicas, segment, worker));
    worker.queue->finish();
    for (Worker &other : workers)
      if (&other != &worker && &other.device == &worker.device)
        other.held = worker.held;
  }
}

Replica &BatchRun::supply(std::list<Replica> &replicas, const Segment &segment,
                          Worker &worker) const {
  Replica &replica = replicas.emplace_back(worker.device, *worker.queue, segment.bytes,
                                           segment.bytes, segment.base, segment.name);
  replica.supply(segment.needed, segment.maybeWritten, *worker.queue, cause);
  replica.valid.add(segment.certainlyWritten);
  replica.countData();
  return replica;
}

void BatchRun::store(Replica &replica, const Segment &segment) const {
  replica.dirty = writesOf(segment);
  replica.writeBack(segment.bytes, cause.because("the loop runs in batches"));
}

void BatchRun::runWorker(std::size_t number, bool isTrial) {
  Stopwatch stopwatch;
  try {
    for (std::size_t batch = 0; batch < plan.batches.size() && !hasFailed; ++batch)
      if (plan.batches[batch].worker == number)
        runBatch(batch, workers[number], isTrial);
  } catch (...) {
    std::lock_guard lock(mutex);
    hasFailed = true;
    turnEnded.notify_all();
    throw;
  }
  workers[number].seconds += stopwatch.seconds();
}

void BatchRun::runBatch(std::size_t number, Worker &worker, bool isTrial) {
  Plan &own = plan.batches[number].plan;
  std::list<Replica> passing;
  std::vector<Location> locations;
  for (const Segment &segment : own.demands.segments) {
    const Segment *held = plan.heldAround(segment);
    const Replica &replica =
        held ? *worker.held[held - plan.held.data()] : supply(passing, segment, worker);
    locations.push_back(
        {&replica.buffer(), replica.bufferBytes(), replica.offsetOf(segment.bytes.begin)});
  }
  KernelCall call(own, *worker.queue, cause.account, false);
  call.place(locations);

  if (plan.takesTurns && !awaitTurn(number, worker))
    return;
  call.enqueue(uniforms, verdicts);
  call.readResults();
  states[number] = call.readStates();
  worker.iterations += own.footprint.slice->count;
  // The sequential loop stores nothing past an iteration that fails.
  if (plan.mayBeUndone && !awaitTurn(number, worker))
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

bool BatchRun::awaitTurn(std::size_t batch, Worker &worker) {
  Stopwatch stopwatch;
  std::unique_lock lock(mutex);
  turnEnded.wait(lock, [&] { return turn == batch || hasFailed; });
  worker.seconds -= stopwatch.seconds();
  return !hasFailed;
}

void BatchRun::endTurn() {
  std::lock_guard lock(mutex);
  ++turn;
  turnEnded.notify_all();
}

Shares::Sample BatchRun::sampleOf(const Device &device) const {
  Shares::Sample sample;
  for (const Worker &worker : workers)
    if (&worker.device == &device)
      sample = {sample.iterations + worker.iterations, std::max(sample.seconds, worker.seconds)};
  return sample;
}

} // namespace tornado::runtime
