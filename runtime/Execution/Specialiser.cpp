#include "Execution/Specialiser.h"

#include "Device/BuildGate.h"
#include "Execution/VariantBuild.h"
#include "Support/Messages.h"
#include "Support/Settings.h"

namespace tornado::runtime {
namespace {

constexpr unsigned fewestLaunches = 3, mostBuildsOfLoop = 6;
/// In the host's cycles. The device has then spent about as long as a build takes.
constexpr double workForGpu = 2e10, workForCpu = 5e9;

bool hasShortLoopOfArgument(const Plan &plan) {
  constexpr Wide longestUnrolled = 16;
  const bundle::Kernel &kernel = plan.kernel;
  for (Index index = 1; index < kernel.regions.size(); ++index) {
    const bundle::Node &node = kernel.nodes[kernel.regions[index].node];
    std::optional<Range> trips = plan.footprint.trips[index];
    // Once its steps are known, a member keeps in registers what it would compute again.
    Wide members = kernel.crew.mayDefer && std::ranges::count(kernel.crew.loops, index)
                       ? plan.geometry.crew
                       : 1;
    if (node.op == bundle::Op::Trips &&
        plan.footprint.model.regions[index].depth > plan.hazards.depth && trips &&
        trips->isSingle() && trips->high <= longestUnrolled * members &&
        std::ranges::any_of(node.operands, [&](Index operand) {
          return kernel.nodes[operand].op != bundle::Op::Constant;
        }))
      return true;
  }
  return false;
}

} // namespace

Specialiser::Specialiser(const Plan &plan, bool isAllowed)
    : plan(plan), isWatching(isAllowed && !plan.kernel.parametersInBuffer &&
                             (plan.kernel.dividesByArgument || hasShortLoopOfArgument(plan))) {}

Kernel *Specialiser::kernelFor(std::span<const std::uint64_t> values, Queue &queue,
                               Account account) {
  if (!isWatching)
    return nullptr;
  const std::vector<bundle::Parameter> &parameters = plan.kernel.parameters;
  steady.resize(values.size());
  for (std::size_t index = 0; index < values.size(); ++index)
    if (launches == 0 && !parameters[index].name.empty()) {
      steady[index] = values[index];
    } else if (steady[index] && steady[index] != values[index]) {
      steady[index].reset();
      built = nullptr;
    }
  ++launches;
  if (built || launches < fewestLaunches ||
      launches * plan.footprint.work <
          (plan.target.device.kind == DeviceKind::Cpu ? workForCpu : workForGpu))
    return built;

  std::string assignments;
  for (std::size_t index = 0; index < values.size(); ++index)
    if (steady[index])
      assignments += (assignments.empty() ? "p." : ",p.") + parameters[index].name + '=' +
                     std::to_string(*steady[index]) + "UL";
  const LoopModel &model = plan.footprint.model;
  try {
    if (model.specialisations < mostBuildsOfLoop) {
      built = BuildGate::optionally([&]() -> Kernel & {
        return buildVariant(queue, model, plan.variant(), plan.buildOptions(assignments), "run",
                            account);
      });
      if (!built)
        return nullptr;
      ++model.specialisations;
    }
  } catch (const DeviceError &error) {
    if (settings().logFallback)
      logLine("loop '" + model.loop.name + "' keeps its general kernel: " + error.what());
    built = nullptr;
  }
  isWatching = built && built->maxGroupSize() >= plan.geometry.groupSize();
  return isWatching ? built : nullptr;
}

} // namespace tornado::runtime
