#include "Planning/Registers.h"

namespace tornado::runtime {
namespace {

constexpr unsigned registersOfUnit = 64 << 10;

/// A short iteration with many loads. With a reduction's end in the same kernel, it gets too few.
bool isWideStencil(const Footprint &footprint) {
  constexpr unsigned manyAccesses = 16, mostAccesses = 48, mostStateBytes = 32;
  const bundle::Kernel &kernel = footprint.model.kernel;
  return kernel.accesses.size() >= manyAccesses && kernel.accesses.size() <= mostAccesses &&
         kernel.stateBytes <= mostStateBytes && !kernel.callsMath &&
         !hasLoopsWithinNest(footprint.model);
}

/// Registers cost nothing while a unit still holds its share of the launch at once.
unsigned spareRegisters(const Plan &plan) {
  // The offer is a limit too, which a long step could need to exceed.
  constexpr unsigned longestStep = 200;
  if (std::ranges::max(plan.kernel.costs) > longestStep)
    return 0;
  std::size_t items =
      divideUp(plan.geometry.groups(), plan.target.device.computeUnits) * plan.geometry.groupSize();
  // Each number is a kernel to build.
  for (unsigned registers : {128U, 80U})
    if (items * registers <= registersOfUnit)
      return registers;
  return 0;
}

} // namespace

unsigned registersToOffer(const Plan &plan) {
  const std::optional<Phases> &phases = plan.geometry.phases;
  if (phases && phases->takesRounds())
    return spareRegisters(plan);
  return plan.finishesItself() && isWideStencil(plan.footprint)
             ? registersOfUnit / plan.target.device.hardware.itemsPerUnit
             : 0;
}

} // namespace tornado::runtime
