#include "Mapping/Conflicts.h"

#include <bit>

using tornado::bundle::none;
using tornado::bundle::Op;
using AccessKind = tornado::bundle::Access::Kind;
using MappingKind = tornado::runtime::LoopMapping::Kind;

namespace tornado::runtime {
namespace {

/// Joins the accesses to the fields of one record, so that far fewer pairs are left.
void joinFields(std::vector<ReachedAccess> &reached) {
  auto recordOf = [](const ReachedAccess &one) {
    Wide size = 0;
    for (std::int64_t stride : one.shape.offset.strides)
      size = stride && (!size || magnitude(stride) < size) ? magnitude(stride) : size;
    const bundle::Access &access = *one.access->described;
    bool canJoin = size && one.shape.offset.isAffine() && (access.kind <= AccessKind::Write);
    return std::tuple(one.access->scratch, access.array, access.region, access.writes(),
                      one.access->isRepeated, one.shape.offset.strides,
                      canJoin ? nullptr : one.access,
                      canJoin ? floorDivide(one.shape.offset.rest.low, size) : 0);
  };
  std::map<decltype(recordOf(reached[0])), std::size_t> records;
  std::vector<ReachedAccess> joined;
  for (const ReachedAccess &one : reached) {
    auto [record, isNew] = records.try_emplace(recordOf(one), joined.size());
    if (isNew) {
      joined.push_back(one);
      continue;
    }
    ReachedAccess &fields = joined[record->second];
    Wide own = one.shape.offset.rest.low, others = fields.shape.offset.rest.low;
    Wide end = std::max(own + one.size, others + fields.size);
    fields = own < others ? one : fields;
    fields.size = unsigned(end - std::min(own, others));
  }
  reached = std::move(joined);
}

} // namespace

Conflicts::Conflicts(const LoopTree &tree, const Hazards &hazards) : tree(tree), hazards(hazards) {
  const std::vector<ArrayUse> &arrays = tree.footprint.arrays;
  isExposed.resize(arrays.size());
  for (Index array = 0; array < arrays.size(); ++array)
    for (Index other = 0; other < arrays.size(); ++other)
      if (arrays[other].isWritten && mayShareBytes(array, other)) {
        isExposed[array] = true;
        hasAliases |= array != other;
      }
  findSteadyNodes();
}

bool Conflicts::mayShareBytes(Index first, Index second) const {
  return overlap(tree.footprint.arrays[first].bytes, tree.footprint.arrays[second].bytes) ||
         hazards.sameRows->contains({first, second});
}

void Conflicts::findSteadyNodes() {
  const bundle::Kernel &kernel = tree.kernel;
  for (const bundle::Node &node : kernel.nodes) {
    bool steady = node.op != Op::Unknown &&
                  std::ranges::all_of(std::span(node.operands).first(operandCount(node.op)),
                                      [&](Index operand) { return isSteady[operand]; });
    if (node.op == Op::Peek) {
      // The compiler puts the array first in the sum.
      auto isRoot = [&](const bundle::Array &array) {
        Index root = node.operands[0];
        while (root != array.base && kernel.nodes[root].op == Op::Add)
          root = kernel.nodes[root].operands[0];
        return root == array.base;
      };
      steady &= std::ranges::any_of(kernel.arrays, isRoot);
      for (Index array = 0; array < kernel.arrays.size(); ++array)
        steady &= !isRoot(kernel.arrays[array]) || !isExposed[array];
    }
    isSteady.push_back(steady);
  }
}

const std::optional<ScratchUse> &Conflicts::useInStep(Index scratch, Index loop) {
  auto [entry, isNew] = uses.try_emplace({scratch, loop});
  if (isNew)
    entry->second = findUseInStep(tree, scratch, loop);
  return entry->second;
}

bool Conflicts::isMembersOwn(Index scratch, const TreeMapping &mapping) {
  for (Index loop = 0; tree.kernel.phased.scratch[scratch].isUnusedAfter && loop < mapping.size();
       ++loop)
    // A reduction may be replayed without its stores.
    if (mapping[loop].isSolitary() && tree.loops[loop].freedom != Freedom::Reducing &&
        useInStep(scratch, loop))
      return true;
  return false;
}

std::vector<const TreeAccess *> Conflicts::sharedAccessesIn(Index loop,
                                                            const TreeMapping &mapping) {
  std::vector<bool> isOwn(tree.kernel.phased.scratch.size());
  for (Index scratch = 0; scratch < isOwn.size(); ++scratch)
    isOwn[scratch] = isMembersOwn(scratch, mapping);
  return tree.accessesIn(loop, [&](const TreeAccess &access) {
    return access.scratch == none ? isExposed[access.described->array] : !isOwn[access.scratch];
  });
}

Conflicts::Reached Conflicts::collect(Index loop, TreeAccesses accesses) const {
  Reached reached;
  tree.collect(tree.loops[loop].region, accesses, false, 0, reached);
  joinFields(reached);
  return reached;
}

bool Conflicts::forEachPair(const Reached &reached, const Visitor &visit) const {
  for (const ReachedAccess &write : reached)
    for (const ReachedAccess &other : reached) {
      const bundle::Access &first = *write.access->described, &second = *other.access->described;
      if (!first.writes())
        break;
      if (write.access->scratch != other.access->scratch)
        continue;
      bool areAtomic = first.kind == AccessKind::Accumulate && second.kind == first.kind &&
                       first.array == second.array && first.accumulation == second.accumulation &&
                       first.size == second.size && hazards.arrays[first.array].isAtomic;
      bool commute = areAtomic || (&first == &second && first.kind == AccessKind::Atomic);
      bool areFarApart = write.access->scratch == none && !mayShareBytes(first.array, second.array);
      if (!commute && !areFarApart && !visit(write, other))
        return false;
    }
  return true;
}

bool Conflicts::mayMeet(const ReachedAccess &a, const ReachedAccess &b, unsigned levels,
                        std::optional<std::pair<unsigned, unsigned>> differing) {
  if (--budget < 0)
    return true;
  // Terms that have one value in both cancel. The forms hold only in 32 bits.
  constexpr Range narrow{-(1 << 29), 1 << 29};
  auto isFixed = [&](const auto &term) {
    return isSteady[term.first] && tree.model.nodes[term.first].counters >> levels == 0;
  };
  bool cancel = a.access->described->array == b.access->described->array &&
                a.form.terms == b.form.terms && std::ranges::all_of(a.form.terms, isFixed) &&
                narrow.contains(a.form.affine.range | b.form.affine.range);

  std::array<Shape, 2> shapes{a.shape, b.shape};
  auto reachOf = [&](const ReachedAccess &one, Shape &shape, unsigned own) -> Reach {
    shape.offset = cancel ? one.form.affine : shape.offset;
    if (differing) {
      std::swap(shape.offset.strides[levels], shape.offset.strides[own]);
      std::swap(shape.box[levels], shape.box[own]);
    }
    return {shape,
            one.access->scratch == none ? tree.footprint.arrays[one.access->described->array].base
                                        : 0,
            one.size, tree.loops[one.access->loop].level + 1};
  };
  Reach first = reachOf(a, shapes[0], differing ? differing->first : 0);
  Reach second = reachOf(b, shapes[1], differing ? differing->second : 0);
  return (differing ? meetAcross(first, second, levels) : meetWithin(first, second, levels)) !=
         Collision::Never;
}

bool Conflicts::stayWithOneMember(const ReachedAccess &a, const ReachedAccess &b, unsigned levels,
                                  const TreeMapping &mapping) {
  const std::vector<Index> &first = tree.loops[a.access->loop].path,
                           &second = tree.loops[b.access->loop].path;
  // Each step of a divided loop keeps its smaller crew.
  for (; levels < std::min(first.size(), second.size()) && first[levels] == second[levels] &&
         mapping[first[levels]].kind == MappingKind::Divided;
       ++levels)
    if (mayMeet(a, b, levels, std::pair(levels, levels)))
      return false;

  auto deciderOf = [&](const std::vector<Index> &path) {
    auto found =
        std::find_if(path.begin() + std::min<std::size_t>(levels, path.size()), path.end(),
                     [&](Index loop) { return mapping[loop].kind != MappingKind::Everyone; });
    return found == path.end() ? none : *found;
  };
  Index own = deciderOf(first), others = deciderOf(second);
  auto isLeaders = [&](const ReachedAccess &one, Index decider) {
    return decider == none ? !one.access->isRepeated : mapping[decider].kind == MappingKind::Leader;
  };
  if (isLeaders(a, own) && isLeaders(b, others))
    return true;
  // Spread loops give equal steps to one member. All members may replay one that reduces.
  auto isSpread = [&](Index decider) {
    return decider != none && mapping[decider].kind == MappingKind::Spread &&
           (tree.loops[decider].freedom != Freedom::Reducing ||
            (own == others && tree.loops[own].level == levels));
  };
  if (isSpread(own) && isSpread(others))
    return !mayMeet(a, b, levels, std::pair(tree.loops[own].level, tree.loops[others].level));
  return !mayMeet(a, b, levels);
}

bool Conflicts::canJoinGrid(Index loop) {
  unsigned level = tree.loops[loop].level;
  std::vector<const TreeAccess *> accesses = tree.accessesIn(0, [&](const TreeAccess &access) {
    return access.scratch == none && isExposed[access.described->array];
  });
  return level < hazards.depth ||
         tree.visitBody(
             0, 0,
             [&](bool) {
               return forEachPair(collect(0, accesses),
                                  [&](const ReachedAccess &write, const ReachedAccess &other) {
                                    return !mayMeet(write, other, level, std::pair(level, level));
                                  });
             });
}

Index Conflicts::outerChoiceFor(unsigned level) const {
  for (const bundle::Node &node : tree.kernel.nodes)
    if (node.op == Op::Select)
      if (LoopModel::NodeTraits condition = tree.model.nodes[node.operands[0]];
          !condition.isOpaque && condition.counters > 1 &&
          std::bit_width(condition.counters) <= level)
        return node.operands[0];
  return none;
}

bool Conflicts::needsNoMeeting(Index loop, const TreeMapping &mapping) {
  std::string kinds;
  for (Index inner = loop; inner < mapping.size() && tree.encloses(loop, inner); ++inner)
    kinds += char(mapping[inner].kind);
  auto [verdict, isNew] = verdicts.try_emplace({loop, kinds});
  if (!isNew)
    return verdict->second;

  std::vector<const TreeAccess *> accesses = sharedAccessesIn(loop, mapping);
  unsigned level = tree.loops[loop].level, entangled = 0;
  auto check = [&](bool) {
    Reached reached = collect(loop, accesses);
    for (const ReachedAccess &one : reached)
      for (const auto &[node, factor] : one.form.terms)
        entangled |= tree.model.nodes[node].counters;
    return forEachPair(reached, [&](const ReachedAccess &write, const ReachedAccess &other) {
      return stayWithOneMember(write, other, level, mapping);
    });
  };
  if (tree.visitBody(loop, 0, check))
    return verdict->second = true;
  // Buffers that are swapped after each run of the loop are apart in either case.
  const Index choice = outerChoiceFor(level);
  auto checkBothCases = [&](bool isCertain) {
    return std::ranges::all_of(std::array{true, false}, [&](bool truth) {
      Evaluator::Scope scope(tree.evaluator);
      return tree.evaluator.assume(choice, truth) == Evaluator::Truth::Never || check(isCertain);
    });
  };
  if (choice != none && tree.visitBody(loop, 0, checkBothCases))
    return verdict->second = true;
  // A subscript such as `i << stage` is affine for each value of the outer counter.
  // Each further counter multiplies the cases, so the outermost is tried by itself first.
  const unsigned outer = entangled % (1U << level), outermost = outer & -outer;
  return verdict->second = outer && (tree.visitBody(loop, outermost, check) ||
                                     (outer != outermost && tree.visitBody(loop, outer, check)));
}

bool Conflicts::placeFences(TreeMapping &mapping, unsigned depth, bool areAllowed) {
  // The outermost loop around an access that not all members go through together.
  auto phaseOf = [&](const ReachedAccess &one) {
    for (Index loop : tree.loops[one.access->loop].path)
      if (mapping[loop].sharesSteps() || mapping[loop].kind == MappingKind::Leader)
        return loop;
    return none;
  };
  // Whether a loop that is not on the grid repeats them both.
  auto takeTurns = [&](Index earlier, Index later) {
    const std::vector<Index> &path = tree.loops[earlier].path;
    return path.size() > depth + 1 && tree.encloses(path[depth], later);
  };
  // A fence at the phase would be repeated by each loop around it that the other lies outside.
  auto apartFrom = [&](Index phase, Index other) -> LoopMapping & {
    const std::vector<Index> &path = tree.loops[phase].path;
    return mapping[*std::find_if(path.begin() + depth, path.end() - 1, [&](Index loop) {
      return tree.loops[loop].freedom != Freedom::None && !tree.encloses(loop, other);
    })];
  };
  auto fenceBefore = [&](Index phase, Index other) {
    return &apartFrom(phase, other).isFencedBefore;
  };
  auto separate = [&](const ReachedAccess &write, const ReachedAccess &other) {
    Index own = phaseOf(write), others = phaseOf(other);
    auto [earlier, later] = std::minmax(own, others);
    std::array<bool *, 2> fences{};
    if (own == none)
      fences.fill(&mapping[write.access->loop].fencesStores);
    else if (others == none && other.access->described->writes())
      fences.fill(&mapping[other.access->loop].fencesStores);
    else if (others == none)
      fences = {fenceBefore(own, other.access->loop),
                &apartFrom(own, other.access->loop).isFencedAfter};
    else if (takeTurns(earlier, later))
      fences = {fenceBefore(earlier, later), fenceBefore(later, earlier)};
    else if (earlier != later)
      fences.fill(fenceBefore(later, earlier));
    // `needsNoMeeting` has seen to the accesses of one run of a phase.
    if (!fences[0] || (*fences[0] && *fences[1]) || stayWithOneMember(write, other, depth, mapping))
      return true;
    *fences[0] = *fences[1] = true;
    return areAllowed;
  };
  std::vector<const TreeAccess *> accesses = sharedAccessesIn(0, mapping);
  return tree.visitBody(0, 0, [&](bool) { return forEachPair(collect(0, accesses), separate); });
}

} // namespace tornado::runtime
