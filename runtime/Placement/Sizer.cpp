#include "Placement/Sizer.h"

#include "Device/Hardware.h"

#include <bit>
#include <utility>

using tornado::bundle::Region;

namespace tornado::runtime {
namespace {

/// For a loop whose count is unknown.
constexpr double guessedTrips = 16;
constexpr unsigned deepestTerm = 31;

bool isLoop(const Region &region) { return region.kind < Region::Kind::Guard; }

/// Over whole ranges of the outer counters, a loop from `j / n` to `j / n + 1` would seem long.
std::optional<double> tripsAt(std::span<const Wide> counters, Index node, Evaluator &evaluator) {
  Evaluator::Scope scope(evaluator);
  for (unsigned level = 0; level < counters.size(); ++level)
    evaluator.setCounter(level, {counters[level], counters[level]});
  std::optional<Range> trips = evaluator.tripsOf(node);
  return trips && trips->high > 0 ? std::optional(double(trips->low + trips->high) / 2)
                                  : std::nullopt;
}

/// Whether the region is a body with no branches, whose accesses each stay in place or go from one
/// element to the next, and whose stores all do the latter.
bool isStraightOverRows(const LoopModel &model, Index index, unsigned level, Evaluator &evaluator,
                        bool &stores) {
  auto goesAlong = [&](Index number) {
    const bundle::Access &access = model.kernel.accesses[number];
    if (model.nodes[access.offset].isOpaque)
      return false;
    Value offset = evaluator.valueOf(access.offset);
    stores |= access.writes();
    return offset.isAffine() &&
           (offset.strides[level] == access.size || (!offset.strides[level] && !access.writes()));
  };
  return std::ranges::all_of(model.regions[index].accesses, goesAlong) &&
         std::ranges::all_of(model.regions[index].children, [&](Index child) {
           return model.kernel.regions[child].kind == Region::Kind::Fact &&
                  isStraightOverRows(model, child, level, evaluator, stores);
         });
}

/// The host's compiler gives such an inner loop vectors, and its rows are mostly in a cache.
double hostSpeedUp(const LoopModel &model, Index loop, Evaluator &evaluator) {
  constexpr double ofVectors = 4;
  unsigned level = model.regions[loop].depth - 1;
  bool stores = false;
  return level > 0 && !model.kernel.callsMath &&
                 isStraightOverRows(model, loop, level, evaluator, stores) && stores
             ? ofVectors
             : 1;
}

} // namespace

Sizer::Sizer(const LoopModel &model) : model(model), isPinned(model.nodes.size()) {
  if (model.loop.refusal.empty())
    addTerms(1, 0);
  std::vector<bool> isSeen(model.nodes.size());
  for (Term &term : terms)
    if (term.kind == Term::Kind::Count) {
      term.slope = slopeOf(term.node);
    } else if (term.kind == Term::Kind::Condition) {
      pin(term.node);
    } else {
      hasOnlyUniformCounts = false;
      addHints(term.node, isSeen);
    }
}

void Sizer::pin(Index index) {
  if (isPinned[index])
    return;
  isPinned[index] = true;
  const bundle::Node &node = model.kernel.nodes[index];
  for (Index operand : std::span(node.operands).first(operandCount(node.op)))
    pin(operand);
}

double Sizer::slopeOf(Index index) {
  using enum bundle::Op;
  const bundle::Node &node = model.kernel.nodes[index];
  switch (node.op) {
  case Load:
    pin(node.operands[0]);
    return 1;
  case SExt:
  case ZExt:
  case Trunc:
    return slopeOf(node.operands[0]);
  case Trips:
    pin(node.operands[2]);
    [[fallthrough]];
  case Add:
  case Sub:
  case SMin:
  case SMax:
    return slopeOf(node.operands[0]) + slopeOf(node.operands[1]);
  default:
    pin(index);
    return 0;
  }
}

void Sizer::addTerms(Index index, unsigned depth) {
  const Region &region = model.kernel.regions[index];
  const LoopModel::NodeTraits &traits = model.nodes[region.node];
  std::size_t first = terms.size();
  if (isLoop(region))
    terms.push_back({traits.isUniform() ? Term::Kind::Count
                     : traits.isOpaque  ? Term::Kind::FollowsData
                                        : Term::Kind::FollowsCounters,
                     region.node, depth++, model.kernel.costs[index]});
  else if (region.kind == Region::Kind::Guard && traits.isUniform())
    terms.push_back({Term::Kind::Condition, region.node, depth++, 0});
  if (depth < deepestTerm)
    for (Index child : model.regions[index].children)
      addTerms(child, depth);
  if (terms.size() == first + 1 && terms.back().kind == Term::Kind::Condition)
    terms.pop_back();
}

void Sizer::addHints(Index index, std::vector<bool> &isSeen) {
  const bundle::Node &node = model.kernel.nodes[index];
  if (isSeen[index] || node.op == bundle::Op::Constant || node.op == bundle::Op::Peek)
    return;
  isSeen[index] = true;
  if (model.nodes[index].isUniform())
    hints.push_back(index);
  else
    for (Index operand : std::span(node.operands).first(operandCount(node.op)))
      addHints(operand, isSeen);
}

Size Sizer::measureBeyond(Uniforms &uniforms, double steps) const {
  Size size;
  auto classify = [&](std::int64_t value) {
    size.category = size.category * 67 + std::bit_width(std::uint64_t(value < 0 ? ~value : value));
  };
  std::array<double, deepestTerm + 1> runs;
  runs[0] = 1;
  bool hadFailed = uniforms.hasFailed;
  for (const Term &term : terms) {
    double factor = term.kind == Term::Kind::FollowsCounters ? runs[1] : guessedTrips;
    if (term.kind <= Term::Kind::Condition) {
      std::int64_t value = uniforms.valueOf(term.node);
      if (term.kind == Term::Kind::Condition)
        value = value != 0;
      classify(value);
      factor = value < 0 ? guessedTrips : double(value) + term.slope * steps;
    }
    runs[term.depth + 1] = runs[term.depth] * factor;
    size.cycles += runs[term.depth + 1] * term.cycles;
  }
  for (Index hint : hints)
    classify(uniforms.valueOf(hint));
  uniforms.hasFailed = hadFailed;
  size.cycles = std::max(size.cycles, 1.0);
  return size;
}

std::uint64_t Sizer::leeway(Uniforms &uniforms, double mostCycles) const {
  std::uint64_t steps = 0;
  while (double(steps) < mostCycles &&
         measureBeyond(uniforms, double(2 * steps + 1)).cycles <= mostCycles)
    steps = 2 * steps + 1;
  return steps;
}

Workload Sizer::estimate(const Arguments &arguments) const {
  Evaluator evaluator(model, arguments);
  Workload workload;
  std::vector<Wide> middles;
  visit(1, 1, middles, evaluator, workload);
  workload.cycles = std::max(workload.cycles, 1.0);
  workload.items *= workload.crew;
  return workload;
}

void Sizer::visit(Index index, double runs, std::vector<Wide> &middles, Evaluator &evaluator,
                  Workload &workload) const {
  Evaluator::Scope scope(evaluator);
  const Region &region = model.kernel.regions[index];
  if (isLoop(region)) {
    std::optional<Range> trips = evaluator.tripsOf(region.node);
    if (trips && trips->high <= 0)
      return;
    double mean = trips ? double(trips->low + trips->high) / 2 : guessedTrips;
    if (model.nodes[region.node].isOpaque)
      mean = std::min(mean, guessedTrips);
    else if (trips && !trips->isSingle())
      mean =
          tripsAt(std::span(middles).first(model.regions[index].depth - 1), region.node, evaluator)
              .value_or(mean);
    evaluator.setCounter(model.regions[index].depth - 1,
                         {0, trips ? trips->high - 1 : Wide(guessedTrips)});
    middles.resize(model.regions[index].depth - 1);
    middles.push_back(Wide(mean / 2));
    runs *= mean;
    workload.cycles += runs * model.kernel.costs[index] / hostSpeedUp(model, index, evaluator);
    // A scratch array leaves only the loops that somebody vouches for as dimensions.
    const bundle::Kernel &kernel = model.kernel;
    std::span<const Index> nest = kernel.nest;
    if (model.hasScratchArrays())
      nest = nest.first(std::max(kernel.trustedDepth, 1U));
    if (std::ranges::count(nest, index) || std::ranges::count(kernel.crew.loops, index) ||
        std::ranges::any_of(kernel.phased.loops, [&](bundle::TreeLoop loop) {
          return loop.region == index && loop.freedom >= bundle::TreeLoop::Freedom::Reducing;
        })) {
      if (model.nodes[region.node].isOpaque && !workload.surerItems)
        workload.surerItems = workload.items;
      workload.items = std::max(workload.items, runs);
    }
    if (std::ranges::count(kernel.lookahead.loops, index))
      workload.crew = std::max(workload.crew, std::min<double>(mean, Hardware().subgroupWidth));
  } else if (evaluator.assume(region.node, true) == Evaluator::Truth::Never) {
    return;
  }
  for (Index child : model.regions[index].children)
    visit(child, runs, middles, evaluator, workload);
}

} // namespace tornado::runtime
