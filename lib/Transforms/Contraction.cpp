#include "Contraction.h"

#include "tornado/Analysis/Accumulation.h"

using namespace llvm;

namespace tornado {
namespace {

class ContractionFinder {
public:
  ContractionFinder(const LoopCode &code, const LoopInfo &loops)
      : code(code), kernel(code.kernel), loops(loops),
        written(accessesOfWrittenArrays(kernel, code.function)) {}

  std::optional<Contraction> run() {
    if (!findRows())
      return std::nullopt;
    for (const auto &[array, accesses] : written)
      if (!(countersOf(accesses[0]) == rowMask()
                ? takeForRows(array, accesses)
                : all_of(accesses, [&](Instruction *access) { return takeForPoints(access); })))
        return std::nullopt;
    if (!doColumnsRunAlike() || !findSteps())
      return std::nullopt;
    for (const auto &[array, guards] : found.arraysOfRows)
      for (Instruction *access : written[array])
        if (any_of(found.columns, [&](const Loop *loop) { return loop->contains(access); }))
          return std::nullopt;
    return std::move(found);
  }

private:
  const bundle::Access &describe(const Instruction *access) const {
    return kernel.accesses[*tagOf(access, Tag::Access)];
  }

  /// The levels that its address follows, or none of them if that cannot be told.
  unsigned countersOf(const Instruction *access) const {
    const Expressions::Traits &traits = code.nodes.traits(describe(access).offset);
    return traits.isOpaque ? 0 : traits.counters;
  }

  unsigned rowMask() const { return (1U << found.rowLevels) - 1; }

  bool findRows() {
    int mostCounters = 0;
    for (const auto &[array, accesses] : written)
      mostCounters = std::max(mostCounters, popcount(countersOf(accesses[0])));
    found.rowLevels = mostCounters - 1;
    return mostCounters > 1 && found.rowLevels <= code.nest.size() &&
           all_of(ArrayRef(code.nest).take_front(found.rowLevels), [&](BasicBlock *header) {
             return uniformTripsOf(code, loops.getLoopFor(header)) != bundle::none;
           });
  }

  static bool carriesNothing(const Loop *loop) {
    return hasSingleElement(loop->getHeader()->phis()) &&
           all_of(*loop->getHeader(), [&](Instruction &value) {
             return all_of(value.users(),
                           [&](User *user) { return loop->contains(cast<Instruction>(user)); });
           });
  }

  /// Its address has to follow the rows, and one loop within them.
  bool takeForPoints(Instruction *access) {
    for (const Loop *loop = loops.getLoopFor(access->getParent());
         loop && loop->getLoopDepth() > found.rowLevels; loop = loop->getParentLoop())
      if (unsigned level = loop->getLoopDepth() - 1;
          countersOf(access) == (rowMask() | 1U << level)) {
        found.columns.insert(loop);
        found.writtenAccesses.push_back({*tagOf(access, Tag::Access), level});
        return carriesNothing(loop) && uniformTripsOf(code, loop) != bundle::none;
      }
    return false;
  }

  std::set<Index> guardsOf(const Instruction *access) const {
    std::set<Index> guards;
    for (Index at = describe(access).region; at != 0; at = kernel.regions[at].parent)
      if (kernel.regions[at].kind == bundle::Region::Kind::Guard)
        guards.insert(kernel.regions[at].node);
    return guards;
  }

  /// Only the first column will use such an array, so nothing else may depend on it.
  bool takeForRows(Index array, ArrayRef<Instruction *> accesses) {
    const std::set<Index> &guards = found.arraysOfRows[array] = guardsOf(accesses[0]);
    ValueSet dependent(accesses.begin(), accesses.end());
    for (std::size_t next = 0; next < dependent.size(); ++next)
      dependent.insert(dependent[next]->user_begin(), dependent[next]->user_end());
    for (Instruction *access : accesses)
      found.writtenAccesses.push_back({*tagOf(access, Tag::Access), bundle::none});
    return all_of(guards, [&](Index node) { return code.nodes.traits(node).isUniform(); }) &&
           all_of(accesses,
                  [&](Instruction *access) {
                    return countersOf(access) == rowMask() && guardsOf(access) == guards;
                  }) &&
           all_of(dependent, [&](Value *value) {
             auto *user = cast<Instruction>(value);
             return is_contained(accesses, user) ||
                    !(user->isTerminator() || user->mayReadOrWriteMemory());
           });
  }

  bool doColumnsRunAlike() const {
    return !found.columns.empty() && all_of(found.columns, [&](const Loop *loop) {
      return uniformTripsOf(code, loop) == uniformTripsOf(code, found.columns[0]) &&
             none_of(found.columns,
                     [&](const Loop *other) { return other != loop && other->contains(loop); });
    });
  }

  /// Whether the outer loop does nothing but repeat the inner one, and pass its values on.
  bool onlyRepeats(const Loop &outer, const Loop &inner) const {
    auto carriedBy = [](const Loop &loop) {
      return make_filter_range(loop.getHeader()->phis(),
                               [](PHINode &phi) { return !tagOf(&phi, Tag::Counter); });
    };
    auto isPassedOn = [&](PHINode &phi) {
      Value *next = phi.getIncomingValueForBlock(outer.getLoopLatch());
      if (auto *closed = dyn_cast<PHINode>(next); closed && closed->getNumIncomingValues() == 1)
        next = closed->getIncomingValue(0);
      auto *own = dyn_cast<PHINode>(next);
      return own && own->getParent() == inner.getHeader() &&
             own->getIncomingValueForBlock(inner.getLoopPreheader()) == &phi &&
             all_of(phi.users(), [&](User *user) {
               return user == own || !outer.contains(cast<Instruction>(user));
             });
    };
    return inner.getParentLoop() == &outer && outer.getExitingBlock() == outer.getHeader() &&
           range_size(carriedBy(outer)) == range_size(carriedBy(inner)) &&
           all_of(carriedBy(outer), isPassedOn) && all_of(written, [&](const auto &array) {
             return all_of(array.second, [&](Instruction *access) {
               return outer.contains(access) == inner.contains(access);
             });
           });
  }

  bool findSteps() {
    for (const Loop *loop : loops.getLoopsInPreorder()) {
      if (loop->getLoopDepth() <= found.rowLevels || found.columns.contains(loop))
        continue;
      if (uniformTripsOf(code, loop) == bundle::none ||
          !(found.steps.empty() || onlyRepeats(*found.steps.back(), *loop)))
        return false;
      found.steps.push_back(loop);
    }
    return !found.steps.empty();
  }

  const LoopCode &code;
  const bundle::Kernel &kernel;
  const LoopInfo &loops;
  std::map<Index, std::vector<Instruction *>> written;
  Contraction found;
};

} // namespace

Index uniformTripsOf(const LoopCode &code, const Loop *loop) {
  const LoopFacts facts = code.loops.lookup(loop->getHeader());
  Index node = facts.counter && facts.region != bundle::none
                   ? code.kernel.regions[facts.region].node
                   : bundle::none;
  return node != bundle::none && code.nodes.traits(node).isUniform() ? node : bundle::none;
}

std::optional<Contraction> findContraction(const LoopCode &code, const LoopInfo &loops) {
  return ContractionFinder(code, loops).run();
}

} // namespace tornado
