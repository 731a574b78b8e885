#include "Mapping/Unrolling.h"

#include <bit>

using Mapped = tornado::runtime::LoopMapping::Kind;

namespace tornado::runtime {
namespace {

/// More instructions than these take registers, and time to build.
constexpr unsigned longestUnrolled = 512;
/// So many loads under way keep the memory busy if all work-items have steps. Few need far more.
constexpr unsigned stepsOfAll = 4, stepsOfFew = 32;

class Unroller {
public:
  Unroller(const LoopTree &tree, TreeMapping &mapping) : tree(tree), mapping(mapping) {}

  /// `bits` is the logarithm of the fewest members that reach the loop together.
  void visit(Index loop, unsigned bits) {
    const std::vector<Index> &children = tree.loops[loop].children;
    LoopMapping &own = mapping[loop];
    if (own.kind == Mapped::Spread && children.empty() && !own.fencesStores &&
        mostTrips(loop) >> bits >= stepsOfAll && readsArrays(loop))
      own.unrolling = fitting(stepsOfAll, costOf(loop));
    if (repeatsSingleStep(loop, bits)) {
      own.repeatsStep = mapping[children[0]].hasSingleStep = true;
      own.unrolling = fitting(stepsOfFew, costOf(loop) + costOf(children[0]));
    } else if (!own.isSolitary()) {
      for (Index child : children)
        visit(child, own.kind == Mapped::Divided ? bitsWithin(loop, bits) : bits);
    }
  }

private:
  /// A proved bound.
  std::uint64_t mostTrips(Index loop) const {
    Index region = tree.loops[loop].region;
    const auto &count = tree.model.nodes[tree.kernel.regions[region].node];
    std::optional<Range> trips = tree.footprint.trips[region];
    return trips && !count.isOpaque && !count.isEstimate ? std::uint64_t(trips->high) : INT64_MAX;
  }

  /// The least that `bits_within` in Mappings.cl gives.
  unsigned bitsWithin(Index loop, unsigned bits) const {
    unsigned needed = std::bit_width(std::max<std::uint64_t>(mostTrips(loop), 1) - 1);
    return std::max(std::min(mapping[loop].reservedBits, bits), bits - std::min(needed, bits));
  }

  unsigned costOf(Index loop) const { return tree.kernel.costs[tree.loops[loop].region]; }

  static unsigned fitting(unsigned wanted, unsigned cost) {
    unsigned steps = std::min(wanted, std::bit_floor(longestUnrolled / std::max(cost, 1U)));
    return steps > 1 ? steps : 0;
  }

  bool readsArrays(Index loop) const {
    return std::ranges::any_of(tree.accesses, [&](const TreeAccess &access) {
      return access.loop == loop && access.scratch == bundle::none && access.described->reads();
    });
  }

  bool repeatsSingleStep(Index loop, unsigned bits) const {
    if (!tree.kernel.phased.loops[loop].onlyRepeatsInner || tree.loops[loop].children.empty() ||
        mapping[loop].kind != Mapped::Everyone || mapping[loop].fencesStores)
      return false;
    Index inner = tree.loops[loop].children[0];
    const LoopMapping &within = mapping[inner];
    return within.kind == Mapped::Spread && !within.isFenced() &&
           mostTrips(inner) <= std::uint64_t(1) << bits;
  }

  const LoopTree &tree;
  TreeMapping &mapping;
};

} // namespace

void overlapSteps(const LoopTree &tree, Phases &phases) {
  if (phases.crewBits)
    Unroller(tree, phases.loops).visit(0, phases.crewBits);
}

} // namespace tornado::runtime
