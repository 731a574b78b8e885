// The scalars that a loop leaves.
#ifndef TORNADO_RUNTIME_EXECUTION_RESULTS_H
#define TORNADO_RUNTIME_EXECUTION_RESULTS_H

#include "Execution/KernelCall.h"

namespace tornado::runtime {

/// Gives a variable the value that the loop leaves in it.
void storeResult(const bundle::Kernel &kernel, const bundle::Result &result, std::uint64_t value,
                 Uniforms &uniforms, Residency &residency, const Cause &cause);
/// The same for all of them. `words` are a kernel's results.
void storeResults(const LoopModel &model, const std::vector<std::uint64_t> &words,
                  Uniforms &uniforms, Residency &residency, const Cause &cause);

/// Whether the kernel computes results, and the host needs neither those nor word of how it ended.
bool mayRelayResults(const Plan &plan);

/// In the place of `storeResults`: leaves what the queued kernel computes in replicas of its
/// relays. Returns false if the device has no room for them.
bool relayResults(const Plan &plan, const KernelCall &call, Uniforms &uniforms,
                  Residency &residency, Device &device, Queue &queue, const Cause &cause);

} // namespace tornado::runtime

#endif
