// Takes a loop's batches through the devices. The host has all of their data before and after.
#ifndef TORNADO_RUNTIME_SLICES_BATCHRUN_H
#define TORNADO_RUNTIME_SLICES_BATCHRUN_H

#include "Execution/KernelCall.h"
#include "Slices/BatchPlan.h"
#include "Slices/Shares.h"

#include <atomic>
#include <condition_variable>

namespace tornado::runtime {

class BatchRun {
public:
  /// Builds all kernels. Throws DeviceError.
  BatchRun(BatchPlan &plan, Uniforms &uniforms, const Cause &cause);

  /// Returns the loop's results. After an exception, the host can run all of the loop.
  std::vector<std::uint64_t> run();

  /// What the device did, with the time of its copies.
  Shares::Sample sampleOf(const Device &device) const;

private:
  struct Worker {
    Device &device;
    std::unique_ptr<Queue> queue;
    /// One for each of the plan's held segments. The workers of a device share them.
    std::vector<Replica *> held{};
    std::uint64_t iterations = 0;
    double seconds = 0;
  };

  /// A trial stores nothing.
  std::vector<std::uint64_t> pass(bool isTrial);
  void hold(std::list<Replica> &replicas);
  void runWorker(std::size_t number, bool isTrial);
  void runBatch(std::size_t number, Worker &worker, bool isTrial);
  Replica &supply(std::list<Replica> &replicas, const Segment &segment, Worker &worker) const;
  void store(Replica &replica, const Segment &segment) const;
  /// False if a batch has failed.
  bool awaitTurn(std::size_t batch, Worker &worker);
  void endTurn();

  BatchPlan &plan;
  Uniforms &uniforms;
  Cause cause;
  std::vector<Worker> workers;
  /// By batch.
  std::vector<std::vector<std::byte>> states;
  /// Those of the first pass.
  Verdicts verdicts;

  std::mutex mutex;
  std::condition_variable turnEnded;
  std::size_t turn = 0;
  std::atomic<bool> hasFailed = false, hasStored = false;
};

} // namespace tornado::runtime

#endif
