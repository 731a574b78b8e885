#include "Planning/Legality.h"

#include "Planning/Plan.h"

using tornado::bundle::none;
using tornado::bundle::PointAccess;
using tornado::bundle::Precondition;

namespace tornado::runtime {
namespace {

/// Whether each array's accesses are to one element for each iteration of the first `levels`
/// loops and each step of the loop that is spread, and the element that is kept in a value is
/// sure to be stored.
bool arePointwise(const Plan &plan, const std::vector<PointAccess> &points, unsigned levels) {
  std::map<Index, std::pair<Value, bool>> arrays;
  for (PointAccess point : points) {
    const bundle::Access &access = plan.kernel.accesses[point.access];
    const Shape &shape = plan.footprint.shapes[point.access];
    Contention contention = plan.hazards.arrays[access.array];
    Value offset = shape.offset;
    if (!shape.isReached || !offset.isAffine() || contention.isAtomic || contention.isClaimed)
      return false;
    if (point.level != none)
      std::swap(offset.strides[levels], offset.strides[point.level]);
    auto &[first, isStored] = arrays.try_emplace(access.array, offset, false).first->second;
    isStored |= (access.writes() && shape.isCertain) || point.level != none;
    if (offset.rest != first.rest || offset.strides != first.strides ||
        (point.level != none && magnitude(offset.strides[levels]) < access.size) ||
        std::any_of(offset.strides.begin() + levels + (point.level != none), offset.strides.end(),
                    std::identity()))
      return false;
  }
  return std::ranges::all_of(arrays, [](const auto &array) { return array.second.second; });
}

bool doPointsOwnElements(const Plan &plan) {
  const bundle::TiledVariant &tiled = plan.kernel.tiled;
  std::vector<PointAccess> points = tiled.accesses;
  // The kernel tests the conditions under which it uses an array of the rows.
  std::erase_if(points, [&](PointAccess point) {
    return point.level == none && !plan.footprint.shapes[point.access].isReached;
  });
  return plan.hazards.depth >= tiled.rowLevels && arePointwise(plan, points, tiled.rowLevels) &&
         std::ranges::all_of(points, [&](PointAccess point) {
           return !plan.kernel.accesses[point.access].writes() ||
                  plan.footprint.shapes[point.access].isCertain;
         });
}

bool holds(Precondition precondition, const Plan &plan) {
  const bundle::Kernel &kernel = plan.kernel;
  switch (precondition) {
  case Precondition::DistinctArrays:
    return plan.demands.areDistinct;
  case Precondition::NeverUndone:
    return !plan.mayBeUndone;
  case Precondition::CrewCanGiveUp:
    // A crew that gives up has to end at once, which takes PTX.
    return !plan.mayBeUndone || (plan.target.device.driver.takesPtx && !kernel.stateBytes);
  case Precondition::NarrowCounters:
    return plan.geometry.hasNarrowCounters;
  case Precondition::NarrowSteps:
    return std::ranges::all_of(kernel.crew.loops, [&](Index region) {
      constexpr std::uint64_t longestLoop = 1 << 30;
      const std::optional<Range> &trips = plan.footprint.trips[region];
      return trips && std::uint64_t(trips->high) < longestLoop;
    });
  case Precondition::MembersOwnElements:
    return arePointwise(plan, kernel.crew.accesses, plan.hazards.depth);
  case Precondition::PointsOwnElements:
    return doPointsOwnElements(plan);
  case Precondition::IterationsKeepApart:
    return std::ranges::none_of(plan.hazards.arrays,
                                [](Contention array) { return array.isAtomic || array.isClaimed; });
  case Precondition::EarlyLoadsAreSafe:
    return std::ranges::all_of(kernel.lookahead.loads, [&](Index load) {
      const bundle::Access &access = kernel.accesses[load];
      return !access.checkable || !plan.footprint.arrays[access.array].needsCheck ||
             plan.footprint.shapes[load].isProved;
    });
  case Precondition::WholeLoop:
    return !plan.footprint.slice;
  case Precondition::NoPartialSums:
    return std::ranges::none_of(plan.arrays, &Plan::Array::hasPartialSums);
  case Precondition::LongAtomics:
    return plan.target.device.hasLongAtomics;
  case Precondition::Processor:
    return plan.target.device.kind == DeviceKind::Cpu;
  }
  return false;
}

} // namespace

const bundle::Variant *findVariant(const bundle::Kernel &kernel, VariantKind kind,
                                   std::size_t depth) {
  auto found = std::ranges::find_if(kernel.variants, [&](const bundle::Variant &variant) {
    return variant.kind == kind && (variant.depth == 0 || variant.depth == depth);
  });
  return found == kernel.variants.end() ? nullptr : &*found;
}

bool isLegal(const Plan &plan, VariantKind kind) {
  const bundle::Variant *variant = findVariant(plan.kernel, kind, plan.hazards.depth);
  return variant && std::ranges::all_of(variant->preconditions, [&](Precondition precondition) {
           return holds(precondition, plan);
         });
}

} // namespace tornado::runtime
