#include "Mapping/Unrolling.h"

#include "Mapping/Strips.h"

#include <bit>

using Mapped = tornado::runtime::LoopMapping::Kind;

namespace tornado::runtime {
namespace {

/// More instructions than these take registers, and time to build.
constexpr unsigned longestUnrolled = 1024;
/// So many loads under way keep the memory busy if the device is full of work-items that have
/// steps. Few need far more.
constexpr unsigned stepsOfAll = 4, stepsOfFew = 64;

class Unroller {
public:
  Unroller(const LoopTree &tree, const Hazards &hazards, const Resources &resources, Phases &phases)
      : tree(tree), hazards(hazards), phases(phases), mapping(phases.loops),
        usualSteps(phases.iterations() << phases.crewBits <= resources.itemsToFill()
                       ? 2 * stepsOfAll
                       : stepsOfAll) {}

  /// `bits` is the logarithm of the fewest members that reach the loop together.
  void visit(Index loop, unsigned bits) {
    const std::vector<Index> &children = tree.loops[loop].children;
    LoopMapping &own = mapping[loop];
    if (std::uint64_t steps = mostTrips(loop) >> bits; own.kind == Mapped::Spread &&
                                                       children.empty() && !own.fencesStores &&
                                                       steps >= stepsOfAll && readsArrays(loop))
      own.rounds.length = fitting(std::min<std::uint64_t>(usualSteps, steps), costOf(loop));
    if (repeatsSingleStep(loop, bits)) {
      own.repeatsStep = mapping[children[0]].hasSingleStep = true;
      own.rounds.length =
          fitting(std::min<std::uint64_t>(stepsOfFew, mostTrips(loop)), costOf(children[0]));
    } else if (own.kind == Mapped::Leader) {
      addStrips(loop, bundle::none);
    } else if (own.kind == Mapped::Spread || (loop + 1 == phases.counts.size() && bits == 0)) {
      for (Index child : children)
        addStrips(child, tree.loops[loop].level);
    } else if (!own.fitsInner) {
      own.isUnrolled = own.kind == Mapped::Everyone && shapesInnerLoops(loop) &&
                       mostTrips(loop) <= longestUnrolled / costWithin(loop);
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

  std::uint64_t costWithin(Index loop) const {
    std::uint64_t cost = costOf(loop);
    for (Index child : tree.loops[loop].children)
      cost += costWithin(child);
    return cost;
  }

  static unsigned fitting(unsigned steps, unsigned cost) {
    return std::bit_floor(std::max(1U, std::min(steps, longestUnrolled / std::max(cost, 1U))));
  }

  /// For a loop that a single work-item takes, and those within it.
  void addStrips(Index loop, Index across) {
    for (Index child : tree.loops[loop].children)
      addStrips(child, across);
    chooseStrips(tree, hazards, loop, across, phases);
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

  bool isConstant(Index node) const {
    const bundle::Node &described = tree.kernel.nodes[node];
    std::span operands = std::span(described.operands).first(operandCount(described.op));
    return described.op == bundle::Op::Constant ||
           (!operands.empty() && described.op != bundle::Op::Load &&
            std::ranges::all_of(operands, [&](Index operand) { return isConstant(operand); }));
  }

  /// Whether unrolling all of it would give the loops within it constant lengths, as it does for
  /// the stages of a transform of one size.
  bool shapesInnerLoops(Index loop) const {
    return std::ranges::any_of(tree.loops[loop].children,
                               [&](Index child) { return mapping[child].fitsInner; }) &&
           isConstant(tree.kernel.regions[tree.loops[loop].region].node);
  }

  const LoopTree &tree;
  const Hazards &hazards;
  Phases &phases;
  TreeMapping &mapping;
  const unsigned usualSteps;
};

} // namespace

void overlapSteps(const LoopTree &tree, const Hazards &hazards, const Resources &resources,
                  Phases &phases) {
  phases.strips.resize(tree.kernel.phased.strips.size());
  Unroller(tree, hazards, resources, phases).visit(0, phases.crewBits);
}

} // namespace tornado::runtime
