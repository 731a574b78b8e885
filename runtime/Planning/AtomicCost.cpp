#include "Planning/AtomicCost.h"

namespace tornado::runtime {

/// 0 if the launch cannot tell, since such an update may be rare.
static double runsOf(const Footprint &footprint, Index region) {
  const std::vector<bundle::Region> &regions = footprint.model.kernel.regions;
  double runs = 1;
  for (; region != 0; region = regions[region].parent) {
    const std::optional<Range> &trips = footprint.trips[region];
    if (regions[region].kind == bundle::Region::Kind::Loop && trips)
      runs *= double(trips->low + trips->high) / 2;
    else if (regions[region].kind != bundle::Region::Kind::Fact)
      return 0;
  }
  return runs;
}

double slowdownByAtomics(const Plan &plan) {
  // A locked instruction, with the wait for a line that another core has.
  constexpr double cyclesOfUpdate = 50;
  double updates = 0;
  for (const bundle::Access &access : plan.kernel.accesses)
    if (access.kind == bundle::Access::Kind::Accumulate &&
        plan.hazards.arrays[access.array].isAtomic && !plan.geometry.bins[access.array] &&
        !plan.arrays[access.array].hasPartialSums)
      updates += runsOf(plan.footprint, access.region);
  return 1 + cyclesOfUpdate * updates / std::max(plan.footprint.work, 1.0);
}

} // namespace tornado::runtime
