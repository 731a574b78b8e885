#include "Libraries/ClfftPlans.h"

#include "Device/ProcessState.h"
#include "Libraries/SharedLibrary.h"
#include "Support/Lazy.h"

#include <list>
#include <utility>

namespace tornado::runtime {
namespace {

using PlanHandle = std::size_t;

const SharedLibrary &clfft() {
  static constinit Lazy<SharedLibrary> library;
  return library.get([] { return SharedLibrary("libclFFT.so.2", "clfftTeardown"); });
}

/// The arguments' types make the prototype, so that Tornado builds without clFFT's header.
template <class... Arguments> int callClfft(const char *function, Arguments... arguments) {
  return clfft().find<int(Arguments...)>(function)(arguments...);
}

template <class... Arguments> void planStep(const char *function, Arguments... arguments) {
  if (int status = callClfft(function, arguments...))
    throw Fallback(Fallback::Kind::Surprising, std::string(function) + " failed with status " +
                                                   std::to_string(status) + " [tornado-device]");
}

/// A plan has buffers of its own, so it serves one queue.
struct PlanKey {
  void *queue;
  Element element;
  std::array<std::size_t, 4> counts;

  bool operator==(const PlanKey &) const = default;
};

PlanHandle bake(const PlanKey &key, void *context) {
  constexpr int singlePrecision = 1, doublePrecision = 2, backward = 1;
  std::vector<std::size_t> lengths, strides;
  std::size_t points = 1;
  for (std::size_t count : std::span(key.counts).first(3))
    if (count > 1) {
      lengths.push_back(count);
      strides.push_back(std::exchange(points, points * count));
    }
  int rank = int(lengths.size());

  KeptProcessState kept;
  kept.deferSignals();
  PlanHandle plan = 0;
  planStep("clfftSetup", static_cast<void *>(nullptr));
  planStep("clfftCreateDefaultPlan", &plan, context, rank, lengths.data());
  try {
    planStep("clfftSetPlanPrecision", plan,
             isDouble(key.element) ? doublePrecision : singlePrecision);
    planStep("clfftSetPlanInStride", plan, rank, strides.data());
    planStep("clfftSetPlanOutStride", plan, rank, strides.data());
    planStep("clfftSetPlanBatchSize", plan, key.counts[3]);
    planStep("clfftSetPlanDistance", plan, points, points);
    planStep("clfftSetPlanScale", plan, backward, 1.0F);
    void *queue = key.queue, *none = nullptr;
    planStep("clfftBakePlan", plan, 1U, &queue, none, none);
  } catch (const Fallback &) {
    callClfft("clfftDestroyPlan", &plan);
    throw;
  }
  return plan;
}

PlanHandle planFor(const PlanKey &key, void *context) {
  using Plans = std::list<std::pair<PlanKey, PlanHandle>>;
  constexpr std::size_t mostPlans = 16;
  static constinit Lazy<Plans> lastUsedFirst;
  Plans &plans = lastUsedFirst.get([] { return Plans(); });
  if (auto found = std::ranges::find(plans, key, &Plans::value_type::first); found != plans.end()) {
    plans.splice(plans.begin(), plans, found);
    return found->second;
  }
  if (plans.size() == mostPlans) {
    callClfft("clfftDestroyPlan", &plans.back().second);
    plans.pop_back();
  }
  return plans.emplace_front(key, bake(key, context)).second;
}

} // namespace

void requireClfft() { clfft().require(); }

void enqueueClfft(const NativeHandles &handles, const Layout &layout, int sign) {
  PlanKey key{handles.queue, layout.element, {}};
  std::ranges::transform(layout.axes, key.counts.begin(), &Layout::Axis::count);
  void *queue = handles.queue, *buffer = handles.buffers[0], *none = nullptr;
  if (int status = callClfft("clfftEnqueueTransform", planFor(key, handles.context), sign, 1U,
                             &queue, 0U, none, none, &buffer, none, none))
    throw DeviceError("clfftEnqueueTransform failed with status " + std::to_string(status));
}

} // namespace tornado::runtime
