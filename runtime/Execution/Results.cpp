#include "Execution/Results.h"

#include "Support/Settings.h"

namespace tornado::runtime {

/// What the loop has not changed may be another thread's.
static void storeIfChanged(const bundle::Kernel &kernel, const bundle::Result &result,
                           ByteRange place, std::uint64_t value) {
  if (result.value != bundle::none && kernel.nodes[result.value].bits == 1)
    value &= 1;
  if ((bitsAt(place) ^ value) << (64 - 8 * result.size))
    storeNumber(pointerTo(place), value, result.size);
}

void storeResult(const bundle::Kernel &kernel, const bundle::Result &result, std::uint64_t value,
                 Uniforms &uniforms, Residency &residency, const Cause &cause) {
  std::uintptr_t address = uniforms.valueOf(result.address);
  ByteRange place{address, address + result.size};
  // What the loop has not changed may be behind a null pointer.
  if (!uniforms.exists(place))
    return;
  if (residency.meets(place))
    residency.write(place, cause.because("the loop leaves a result there"));
  storeIfChanged(kernel, result, place, value);
}

void storeResults(const LoopModel &model, const std::vector<std::uint64_t> &words,
                  Uniforms &uniforms, Residency &residency, const Cause &cause) {
  std::span results(model.kernel.results);
  auto placeOf = [&](std::size_t index) {
    std::uintptr_t address = uniforms.addressOf(model.launchValues.resultPlaces[index]);
    return ByteRange{address, address + results[index].size};
  };
  // The fields of one structure need to be looked for only once.
  constexpr std::size_t nearby = 1024;
  ByteRange all;
  for (std::size_t index = 0; index < results.size(); ++index)
    all = hull(all, placeOf(index));
  bool arePlain = sizeOf(all) <= nearby && uniforms.exists(all) && !residency.meets(all);

  auto computed = words.begin();
  for (std::size_t index = 0; index < results.size(); ++index) {
    const bundle::Result &result = results[index];
    std::uint64_t value =
        result.value == bundle::none ? *++computed : uniforms.valueOf(result.value);
    if (arePlain)
      storeIfChanged(model.kernel, result, placeOf(index), value);
    else
      storeResult(model.kernel, result, value, uniforms, residency, cause);
  }
}

bool mayRelayResults(const Plan &plan) {
  auto isComputed = [](const bundle::Result &result) { return result.value == bundle::none; };
  const std::vector<bundle::Result> &results = plan.kernel.results;
  return std::ranges::any_of(results, isComputed) &&
         std::ranges::all_of(
             results,
             [&](const auto &result) { return result.isRelayed || !isComputed(result); }) &&
         !plan.mayBeUndone && !plan.verdictCount && !settings().checks.any() &&
         std::ranges::all_of(plan.demands.segments, &Segment::needsMirror);
}

bool relayResults(const Plan &plan, const KernelCall &call, Uniforms &uniforms,
                  Residency &residency, Device &device, Queue &queue, const Cause &cause) {
  std::size_t computed = 0;
  for (const bundle::Result &result : plan.kernel.results) {
    if (result.value != bundle::none) {
      storeResult(plan.kernel, result, uniforms.valueOf(result.value), uniforms, residency, cause);
      continue;
    }
    Segment relay;
    relay.base = uniforms.valueOf(result.address);
    relay.bytes = {relay.base, relay.base + result.size};
    relay.name = result.name;
    relay.isWritten = true;
    relay.certainlyWritten = relay.bytes;
    Binding binding;
    try {
      binding =
          residency.bind({&relay, 1}, device, queue, plan.target.properties.memoryLimit, cause)[0];
    } catch (const std::exception &) {
      return false;
    }
    binding.replica->order(queue, /*writes=*/true);
    call.copyResult(computed++, result.size, binding.replica->buffer(),
                    binding.replica->offsetOf(relay.base));
    residency.hasQueuedWork = true;
    residency.noteWrites(relay, binding);
    residency.noteUse(binding, /*writes=*/true, cause.account);
  }
  return true;
}

} // namespace tornado::runtime
