#include "Mapping/LoopTree.h"

#include <utility>

using tornado::bundle::none;
using tornado::bundle::Region;

namespace tornado::runtime {

LoopTree::LoopTree(const Footprint &footprint, Evaluator &evaluator)
    : footprint(footprint), model(footprint.model), kernel(model.kernel), evaluator(evaluator) {
  const bundle::PhasedVariant &variant = kernel.phased;
  for (bundle::TreeLoop loop : variant.loops) {
    Index parent = loopAround(kernel.regions[loop.region].parent);
    if (parent != none)
      loops[parent].children.push_back(loops.size());
    loops.push_back({loop.region, parent, model.regions[loop.region].depth - 1, loop.freedom});
    if (parent != none)
      loops.back().path = loops[parent].path;
    loops.back().path.push_back(loops.size() - 1);
  }
  for (const bundle::Access &access : kernel.accesses) {
    auto scratch = std::ranges::find(variant.scratch, access.array, &bundle::ScratchArray::array);
    accesses.push_back(
        {&access, loopAround(access.region),
         scratch == variant.scratch.end() ? none : Index(scratch - variant.scratch.begin()),
         Index(accesses.size())});
  }
  for (const bundle::Access &access : variant.localAccesses)
    accesses.push_back({&access, loopAround(access.region), access.array});
  for (Index load : variant.repeatedLoads)
    accesses.at(load).isRepeated = true;
  for (const Loop &loop : loops)
    if (std::optional<Range> trips = listTrips(loop.region))
      listedTrips[loop.region] = *trips;
}

/// The extremes of a table's entries say little of their differences, such as the lengths of rows.
std::optional<Range> LoopTree::listTrips(Index region) const {
  constexpr Wide mostListed = 1024;
  const Index node = kernel.regions[region].node;
  const std::optional<Range> &iterations = footprint.trips[loops[0].region];
  if (!model.nodes[node].peeks || model.nodes[node].counters != 1 || !iterations ||
      iterations->high > mostListed)
    return std::nullopt;
  Evaluator::Scope scope(evaluator);
  const bool hadAssumed = std::exchange(evaluator.hasAssumed, false);
  std::optional<Range> all;
  Wide iteration = 0;
  for (; iteration < iterations->high; ++iteration) {
    evaluator.setCounter(0, {iteration, iteration});
    std::optional<Range> own = evaluator.tripsOf(node);
    if (!own || !own->isSingle() || evaluator.hasAssumed)
      break;
    all = all.value_or(*own) | *own;
  }
  evaluator.hasAssumed |= hadAssumed;
  return iteration == iterations->high ? all : std::nullopt;
}

std::optional<Range> LoopTree::tripsOf(Index region) const {
  auto listed = listedTrips.find(region);
  return listed == listedTrips.end() ? footprint.trips[region] : listed->second;
}

Index LoopTree::loopAround(Index region) const {
  for (; region != 0; region = kernel.regions[region].parent)
    if (auto found = std::ranges::find(loops, region, &Loop::region); found != loops.end())
      return found - loops.begin();
  return none;
}

bool LoopTree::encloses(Index outer, Index loop) const {
  while (loop != none && loop != outer)
    loop = loops[loop].parent;
  return loop == outer;
}

std::vector<const TreeAccess *>
LoopTree::accessesIn(Index loop, const std::function<bool(const TreeAccess &)> &isWanted) const {
  std::vector<const TreeAccess *> found;
  for (const TreeAccess &access : accesses)
    if (encloses(loop, access.loop) && isWanted(access))
      found.push_back(&access);
  return found;
}

LoopTree::Entry LoopTree::enter(Index index, unsigned levels) const {
  const Region &region = kernel.regions[index];
  if (region.kind >= Region::Kind::Guard) {
    Box before = evaluator.currentBox();
    Evaluator::Truth truth = evaluator.assume(region.node, true);
    bool keepsBox =
        std::equal(before.begin(), before.begin() + levels, evaluator.currentBox().begin());
    return {truth != Evaluator::Truth::Never,
            region.kind == Region::Kind::Fact || (truth == Evaluator::Truth::Always && keepsBox),
            {}};
  }
  std::optional<Range> trips = evaluator.tripsOf(region.node);
  if (auto listed = listedTrips.find(index); listed != listedTrips.end())
    trips = trips.value_or(listed->second) & listed->second;
  evaluator.setCounter(model.regions[index].depth - 1,
                       {0, trips ? trips->high - 1 : Wide(1) << 62});
  return {!trips || trips->high > 0,
          trips && trips->isSingle() && region.kind == Region::Kind::Loop, trips};
}

bool LoopTree::descend(std::span<const Index> path, unsigned fixed, bool isCertain, int &budget,
                       const std::function<bool(bool)> &visit) const {
  if (path.empty())
    return --budget >= 0 && visit(isCertain);
  Evaluator::Scope scope(evaluator);
  unsigned depth = model.regions[path[0]].depth;
  Entry entry = enter(path[0], depth);
  if (!entry.isReached)
    return true;
  isCertain &= entry.isCertain;
  if (kernel.regions[path[0]].kind >= Region::Kind::Guard || !(fixed >> (depth - 1) & 1))
    return descend(path.subspan(1), fixed, isCertain, budget, visit);
  if (!entry.trips || entry.trips->high > budget)
    return false;
  for (Wide step = 0; step < entry.trips->high; ++step) {
    evaluator.setCounter(depth - 1, {step, step});
    if (!descend(path.subspan(1), fixed, isCertain, budget, visit))
      return false;
  }
  return true;
}

bool LoopTree::visitBody(Index loop, unsigned fixed, const std::function<bool(bool)> &visit) const {
  std::vector<Index> path;
  for (Index region = loops[loop].region; region != 0; region = kernel.regions[region].parent)
    path.insert(path.begin(), region);
  // Enough for two counters that double, and a plan stays cheap.
  int budget = 256;
  return descend(path, fixed, true, budget, visit);
}

bool LoopTree::forEachPart(Index region, TreeAccesses below,
                           const std::function<bool(Index, TreeAccesses)> &visit) const {
  auto childOf = [&](const TreeAccess *access) {
    Index child = access->described->region;
    while (child != region && kernel.regions[child].parent != region)
      child = kernel.regions[child].parent;
    return child;
  };
  for (std::size_t first = 0, end = 0; first < below.size(); first = end) {
    Index child = childOf(below[first]);
    for (end = first + 1; child != region && end < below.size() && childOf(below[end]) == child;)
      ++end;
    if (!visit(child, below.subspan(first, end - first)))
      return false;
  }
  return true;
}

void LoopTree::collect(Index region, TreeAccesses below, bool isCertain, unsigned levels,
                       std::vector<ReachedAccess> &reached) const {
  forEachPart(region, below, [&](Index child, TreeAccesses part) {
    if (child != region) {
      Evaluator::Scope scope(evaluator);
      if (Entry entry = enter(child, levels); entry.isReached)
        collect(child, part, isCertain && entry.isCertain, levels, reached);
      return true;
    }
    const bundle::Access &access = *part[0]->described;
    Value offset = evaluator.valueOf(access.offset);
    if (!isGuess(offset.range) || offset.isAffine())
      offset = evaluator.math().interpret(offset, 64, true);
    reached.push_back({part[0],
                       {true, isCertain && offset.isAffine(), evaluator.currentBox(), offset, {}},
                       offset.isAffine() ? LinearForm{offset, {}}
                                         : linearFormOf(evaluator, kernel.nodes, access.offset,
                                                        /*seesThroughCasts=*/true),
                       access.size});
    return true;
  });
}

} // namespace tornado::runtime
