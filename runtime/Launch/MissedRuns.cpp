#include "Launch/MissedRuns.h"

#include "Execution/VariantBuild.h"
#include "Host/Hooks.h"
#include "Host/HostMemory.h"
#include "Launch/Run.h"

namespace tornado::runtime {

MissedRuns::MissedRun::MissedRun(const Run &run, Case &weighed)
    : weighed(weighed), model(run.model), site(run.site) {
  const Arguments &arguments = run.request.arguments;
  for (tornado_object object : arguments.objects)
    objects.push_back(keep(bytesOf(object.address, object.size)));
  for (const bundle::Node &node : model.kernel.nodes)
    if (node.op == bundle::Op::GlobalAddress)
      globals[unsigned(node.immediate)] = keep(arguments.variableOf(node));
}

tornado_object MissedRuns::MissedRun::keep(ByteRange variable) {
  // A larger one is an array, whose address is all that a plan needs.
  constexpr std::size_t largestCopy = 256;
  auto *first = reinterpret_cast<std::byte *>(variable.begin);
  if (!isEmpty(variable) && sizeOf(variable) <= largestCopy && isReadable(variable))
    first = copies.emplace_back(first, first + sizeOf(variable)).data();
  return {first, sizeOf(variable)};
}

void MissedRuns::MissedRun::prepare(ByteRange bytes) {
  // A number that has changed since can only lead to a kernel that is never used. But another
  // thread could unmap it between the test and the reading.
  if (sizeOf(bytes) <= sizeof(std::uint64_t) && !programsHooks().startsThreads && isReadable(bytes))
    return;
  if (std::ranges::none_of(copies, [&](const std::vector<std::byte> &copy) {
        return contains(bytesOf(copy.data(), copy.size()), bytes);
      }))
    throw Fallback(Fallback::Kind::Expected, "its data was not kept");
}

void MissedRuns::MissedRun::offerKernel(Run &current) {
  // `findGlobal` is the glue's own function, and has no room for a context.
  static constinit thread_local const MissedRun *planned = nullptr;
  planned = this;
  Arguments arguments{
      objects, [](unsigned number, tornado_object *found) { *found = planned->globals.at(number); },
      this};
  Device &device = current.device();
  Evaluator evaluator(model, arguments);
  Plan plan(Footprint(model, evaluator), evaluator, {device.info(), site.properties});
  BuildGate gate([&](const BuildGate::Build &build) {
    current.placement->offerToBatch(weighed, build);
    return false;
  });
  buildVariant(current.queueOn(device), model, plan.variant(), plan.buildOptions(), "run",
               site.account);
}

void MissedRuns::note(const Run &run) {
  constexpr std::size_t mostRuns = 64;
  // A scope's sites end with it.
  if (Case *weighed = run.placement->missedCase(); weighed && !run.request.scope &&
                                                   run.request.arguments.extents.empty() &&
                                                   runs.size() < mostRuns)
    runs.emplace_back(run, *weighed);
}

void MissedRuns::offerKernels(Run &current) {
  std::list<MissedRun> missed = std::exchange(runs, {});
  missed.sort([](const MissedRun &first, const MissedRun &second) {
    return Placement::gainOf(first.weighed) > Placement::gainOf(second.weighed);
  });
  for (MissedRun &run : missed)
    try {
      if (current.placement->batchHasRoom())
        run.offerKernel(current);
      // NOLINTBEGIN(bugprone-empty-catch): the build is queued, or a real run will say why it
      // fails.
    } catch (const BuildGate::Postponed &) {
    } catch (const std::exception &) {
    }
  // NOLINTEND(bugprone-empty-catch)
}

} // namespace tornado::runtime
