#include "Mapping/Coverage.h"

#include "Residency/Pattern.h"

#include <bit>

using tornado::bundle::none;
using tornado::bundle::Region;

namespace tornado::runtime {
namespace {

/// Stands for the array's address, so that an offset may be negative.
constexpr std::uintptr_t origin = std::uintptr_t(1) << 40;
constexpr std::size_t mostRuns = 1 << 14;

/// Whether a test holds of all that decides whether an access below a region runs, and where to.
template <class Test>
bool holdsForCauses(const LoopTree &tree, const bundle::Access &access, Index loopRegion,
                    Test test) {
  for (Index at = access.region; at != loopRegion; at = tree.kernel.regions[at].parent)
    if (const Region &region = tree.kernel.regions[at];
        region.kind != Region::Kind::Fact && !test(tree.model.nodes[region.node]))
      return false;
  return test(tree.model.nodes[access.offset]);
}

/// Follows one step in the program's order, with the bytes that it has certainly written. An inner
/// loop is taken as a whole if it reads only those, and otherwise iteration by iteration.
class CoverageWalk {
public:
  CoverageWalk(const LoopTree &tree, Index loop) : tree(tree), levels(tree.loops[loop].level + 1) {}

  bool walk(Index region, TreeAccesses accesses, IntervalSet &written) {
    return tree.forEachPart(region, accesses, [&](Index child, TreeAccesses part) {
      if (child == region)
        return summarise(region, part, true, written) != Outcome::Uncovered;
      Evaluator::Scope scope(tree.evaluator);
      LoopTree::Entry entry = tree.enter(child, levels);
      if (!entry.isReached)
        return true;
      if (tree.kernel.regions[child].kind < Region::Kind::Guard)
        return walkLoop(child, entry, part, written);
      IntervalSet meanwhile = entry.isCertain ? IntervalSet() : written;
      return walk(child, part, entry.isCertain ? written : meanwhile);
    });
  }

  /// All that may be written.
  IntervalSet touched;

private:
  enum class Outcome { Uncovered, Vague, Exact };

  /// Adds nothing if the accesses read too much, or if they are `Vague` and must not be.
  Outcome summarise(Index region, TreeAccesses accesses, bool isCertain, IntervalSet &written,
                    bool mayBeVague = true) {
    budget -= std::ssize(accesses);
    std::vector<ReachedAccess> reached;
    tree.collect(region, accesses, isCertain, levels, reached);
    std::vector<Pattern> reads, certain, possible;
    bool isVague = false;
    for (const ReachedAccess &one : reached) {
      const Value &offset = one.shape.offset;
      Range range = offset.range & Range{-Wide(origin) / 2, origin / 2};
      Pattern pattern =
          offset.isAffine() && range == offset.range && fillsRange(one.shape)
              ? patternOf(one.shape, origin, one.size)
              : Pattern{std::uintptr_t(origin + range.low),
                        std::size_t(std::max<Wide>(range.high - range.low, 0)) + one.size,
                        {}};
      const bundle::Access &access = *one.access->described;
      if (access.writes()) {
        bool isSame =
            one.shape.isCertain && fillsRange(one.shape) && range == offset.range &&
            std::none_of(offset.strides.begin(), offset.strides.begin() + levels, std::identity());
        (isSame ? certain : possible).push_back(pattern);
        isVague |= !isSame && !written.covers(pattern.extent());
      } else if (access.kind != bundle::Access::Kind::Reread) {
        reads.push_back(pattern);
      }
    }
    for (const Pattern &pattern : merged(std::move(reads)))
      if (!written.covers(pattern.extent()) && !(bytesOf(pattern) - written).empty())
        return Outcome::Uncovered;
    if (isVague && !mayBeVague)
      return Outcome::Vague;
    for (const Pattern &pattern : merged(std::move(certain))) {
      touched.add(bytesOf(pattern));
      written.add(pattern.runs(mostRuns).value_or(IntervalSet()));
    }
    for (const Pattern &pattern : merged(std::move(possible)))
      touched.add(bytesOf(pattern));
    return Outcome::Exact;
  }

  /// A guard may have narrowed the range without the box.
  static bool fillsRange(const Shape &shape) {
    Range range = shape.offset.rest;
    for (unsigned level = 0; level < shape.box.size(); ++level)
      range = range + shape.box[level] * shape.offset.strides[level];
    return range == shape.offset.range;
  }

  static IntervalSet bytesOf(const Pattern &pattern) {
    return pattern.runs(mostRuns).value_or(IntervalSet(pattern.extent()));
  }

  bool walkLoop(Index region, const LoopTree::Entry &entry, TreeAccesses accesses,
                IntervalSet &written) {
    // Where the walk would find the same in all steps, the first stands for them all. It does for
    // what depends on data too, which is equally unknown in each.
    unsigned counter = 1U << (tree.model.regions[region].depth - 1);
    auto ignoresStep = [&](LoopModel::NodeTraits node) { return !(node.counters & counter); };
    Wide steps =
        std::ranges::all_of(accesses,
                            [&](const TreeAccess *access) {
                              return holdsForCauses(tree, *access->described, region, ignoresStep);
                            })
            ? 1
        : entry.trips ? entry.trips->high
                      : budget + 1;
    bool canStep = entry.trips && steps * std::ssize(accesses) <= budget;
    if (summarise(region, accesses, entry.isCertain, written, !canStep) == Outcome::Exact)
      return true;
    if (!canStep)
      return false;
    // A loop that may leave early still reaches its header once.
    Wide certainTrips = tree.kernel.regions[region].kind == Region::Kind::Loop
                            ? entry.trips->low
                            : std::min<Wide>(entry.trips->low, 1);
    IntervalSet meanwhile;
    for (Wide step = 0; step < steps; ++step) {
      if (step == certainTrips)
        meanwhile = written;
      tree.evaluator.setCounter(tree.model.regions[region].depth - 1, {step, step});
      if (!walk(region, accesses, step < certainTrips ? written : meanwhile))
        return false;
    }
    return true;
  }

  const LoopTree &tree;
  unsigned levels;
  /// The accesses that may still be evaluated, at about a microsecond each.
  Wide budget = 50000;
};

/// Programs declare arrays for their largest problem. Each size is a kernel to build, so this cuts
/// off only large parts.
ScratchUse usedPartOf(ScratchUse whole, const LoopTree &tree, TreeAccesses accesses) {
  constexpr Wide leastBytes = 2048;
  std::vector<ReachedAccess> reached;
  tree.visitBody(0, 0, [&](bool) {
    tree.collect(tree.loops[0].region, accesses, false, 0, reached);
    return true;
  });
  Wide end = leastBytes;
  for (const ReachedAccess &one : reached)
    end = std::max(end, one.shape.offset.isAffine() ? one.shape.offset.range.high + one.size
                                                    : Wide(whole.high));
  if (whole.low == 0 && 2 * end <= whole.high)
    whole.high = std::int64_t(std::bit_ceil(std::uint64_t(end)));
  return whole;
}

} // namespace

std::optional<ScratchUse> findUseInStep(const LoopTree &tree, Index scratch, Index loop) {
  const bundle::ScratchArray &described = tree.kernel.phased.scratch[scratch];
  auto isOwn = [&](const TreeAccess &access) { return access.scratch == scratch; };
  std::vector<const TreeAccess *> accesses = tree.accessesIn(loop, isOwn);
  if (std::ssize(accesses) != std::ranges::count_if(tree.accesses, isOwn))
    return std::nullopt;

  // The language keeps a variable's subscripts within it, and leaves it undefined at first.
  const ArrayUse *use = described.array == none ? nullptr : &tree.footprint.arrays[described.array];
  ScratchUse whole{0, std::int64_t(described.bytes)};
  if (use && !isEmpty(use->bytes))
    whole = {std::int64_t(use->bytes.begin - use->base), std::int64_t(use->bytes.end - use->base)};
  bool isVariable = !use || !use->base;
  auto scope = std::ranges::find(tree.loops, described.scope, &LoopTree::Loop::region);
  if (isVariable &&
      (loop == 0 || (scope != tree.loops.end() && tree.encloses(loop, scope - tree.loops.begin()))))
    return usedPartOf(whole, tree, accesses);

  CoverageWalk coverage(tree, loop);
  IntervalSet written;
  Index region = tree.loops[loop].region;
  bool isAlwaysEntered = true;
  if (!tree.visitBody(loop, 0, [&](bool isCertain) {
        isAlwaysEntered = isCertain;
        return coverage.walk(region, accesses, written);
      }))
    return std::nullopt;
  if (isVariable)
    return usedPartOf(whole, tree, accesses);
  if (coverage.touched.empty())
    return ScratchUse{0, 0, true};
  ByteRange touched = coverage.touched.extent();
  ScratchUse found{std::int64_t(touched.begin - origin), std::int64_t(touched.end - origin)};
  if (found.low < whole.low || found.high > whole.high)
    return std::nullopt;
  auto isSameInEachStep = [&](LoopModel::NodeTraits node) {
    return !node.isOpaque && node.counters % (2U << tree.loops[loop].level) == 0;
  };
  found.lastWritesAll =
      isAlwaysEntered &&
      ((coverage.touched - written).empty() ||
       std::ranges::all_of(accesses, [&](const TreeAccess *access) {
         return !access->described->writes() ||
                holdsForCauses(tree, *access->described, region, isSameInEachStep);
       }));
  return found;
}

} // namespace tornado::runtime
