// Picks the unmarked loops that are worth a kernel. Sizes and addresses are unknown here, so the
// subscripts are compared as polynomials, and the runtime's exact test has the last word.
#include "tornado/Analysis/Analyses.h"

#include "tornado/Analysis/Address.h"
#include "tornado/Analysis/Polynomial.h"
#include "tornado/Support/Text.h"

#include <llvm/ADT/SetVector.h>
#include <llvm/IR/InstIterator.h>

using namespace llvm;

namespace tornado {
namespace {

/// Whether it is one of the first few multiples of `unit`, as the offsets of a stencil are.
bool isSmallMultiple(const Polynomial &value, const Polynomial &unit) {
  constexpr std::int64_t widestStencil = 8;
  return !unit.isZero() &&
         any_of(seq_inclusive(-widestStencil, widestStencil),
                [&](std::int64_t times) { return times != 0 && value.plus(unit, times).isZero(); });
}

class Judge {
public:
  explicit Judge(LoopCode &code) : code(code), kernel(code.kernel), nodes(code.nodes) {}

  Judgement run() {
    refuseShortLoop();
    if (kernel.carried == bundle::Carried::Wavefront)
      return {false, Refusal{Reason::Dependence, {}, "only its anti-diagonals are independent"}};
    for (const Use &write : kernel.accesses)
      for (const Use &other : kernel.accesses)
        if (write.writes() && arrayOf(write).storage != Storage::Private)
          compare(write, other);
    bool hasOutput =
        any_of(kernel.accesses,
               [&](const Use &access) {
                 return access.writes() && arrayOf(access).storage <= Storage::Rows;
               }) ||
        any_of(code.state, [](const StateField &field) {
          return field.kind != StateField::Kind::Stamp && field.kind != StateField::Kind::Follower;
        });
    if (!hasOutput && judgement.doubt)
      throw Refusal(*judgement.doubt);
    if (!hasOutput && code.state.empty())
      throw Refusal{Reason::FewIterations,
                    {},
                    kernel.outputs.empty() ? "it computes nothing that is kept" : "it only prints"};
    return judgement;
  }

private:
  using Use = bundle::Access;
  using Storage = bundle::Storage;

  const bundle::Array &arrayOf(const Use &access) const { return kernel.arrays[access.array]; }

  /// For a loop with a constant step, give or take the last iteration.
  std::optional<std::pair<Polynomial, std::int64_t>> lengthOf(const bundle::Region &region) const {
    const bundle::Node &trips = nodes[region.node];
    if (region.kind != bundle::Region::Kind::Loop || trips.op != Op::Trips ||
        nodes[trips.operands[2]].op != Op::Constant)
      return std::nullopt;
    std::int64_t step = nodes[trips.operands[2]].immediate;
    Polynomial distance = Polynomial::of(nodes, trips.operands[step > 0])
                              .plus(Polynomial::of(nodes, trips.operands[step <= 0]), -1);
    return std::pair(distance, std::abs(step));
  }

  void refuseShortLoop() const {
    constexpr double fewestItems = 16, fewestSteps = 256;
    double items = 1, steps = 1;
    for (auto [index, region] : enumerate(kernel.regions)) {
      if (region.kind != bundle::Region::Kind::Loop &&
          region.kind != bundle::Region::Kind::BoundedLoop)
        continue;
      auto length = lengthOf(region);
      double trips = length && length->first.asConstant() && length->second
                         ? double(*length->first.asConstant()) / double(length->second)
                         : fewestSteps;
      steps *= trips;
      items *= is_contained(kernel.nest, index) ? trips : 1;
    }
    if (items < fewestItems || steps < fewestSteps)
      throw Refusal{Reason::FewIterations, {}, "it has too few iterations"};
  }

  Refusal about(Reason reason, const Use &write, const Use &other, const std::string &what) const {
    Refusal refusal{reason, placeOfAccess(code, other),
                    fill(what, {{"array", quote(arrayOf(write).name)}})};
    if (write.line != other.line)
      refusal.notes.push_back({Severity::Note, placeOfAccess(code, write),
                               quote(arrayOf(write).name) + " is written here"});
    return refusal;
  }

  void leaveToLaunch(bool isLikely, const Use &write, const Use &other, const std::string &what) {
    judgement.isLikely &= isLikely;
    if (!judgement.doubt)
      judgement.doubt = about(Reason::Unproved, write, other, what);
  }

  void compare(const Use &write, const Use &other) {
    const bundle::Array &array = arrayOf(write);
    if (write.array != other.array) {
      if (array.storage == Storage::Rows && arrayOf(other).name == array.name)
        leaveToLaunch(false, write, other, "another iteration may write this row of ${array}");
      return;
    }
    if (array.storage == Storage::Scratch)
      return checkScratch(write, other);
    if (write.kind == Use::Kind::WriteAlike ||
        (write.kind == Use::Kind::Accumulate && other.kind == write.kind &&
         write.accumulation == other.accumulation))
      return;
    if (array.storage == Storage::Rows && nodes.traits(array.base).counters == 1) {
      if (!isExactAtLaunch(other))
        leaveToLaunch(true, write, other, "two rows of ${array} may be the same memory");
      return;
    }
    compareSubscripts(write, other);
  }

  /// The kernel gives each iteration a copy, and checks that none needs another's.
  void checkScratch(const Use &write, const Use &other) {
    const Use &first =
        *find_if(kernel.accesses, [&](const Use &access) { return access.array == write.array; });
    if (!first.writes())
      throw about(Reason::Dependence, write, first,
                  "this reads an element of ${array} that another iteration writes");
    leaveToLaunch(false, write, other, "several iterations write the same elements of ${array}");
  }

  void compareSubscripts(const Use &write, const Use &other) {
    Polynomial written = Polynomial::of(nodes, write.offset),
               used = Polynomial::of(nodes, other.offset);
    std::optional<Polynomial> stride = written.strideAt(nodes, 0),
                              otherStride = used.strideAt(nodes, 0);
    constexpr const char *rowsMayOverlap =
        "only the sizes at run time can tell whether the rows of ${array} overlap";
    if (isFlattened(write) && isFlattened(other) && write.kind != Use::Kind::Atomic)
      return leaveToLaunch(false, write, other, rowsMayOverlap);
    if (!stride || !otherStride || write.kind == Use::Kind::Atomic)
      throw about(Reason::Unproved, write, other,
                  "this subscript of ${array} may be that of another iteration");
    if (stride->isZero())
      throw about(Reason::Dependence, write, write,
                  "all iterations write the same elements of ${array}");

    Polynomial gap = used.plus(written, -1).uniformPart(nodes);
    bool staysInRow =
        gap.isZero() ||
        (gap.asConstant() &&
         (!stride->asConstant() || std::abs(*gap.asConstant()) < std::abs(*stride->asConstant())));
    for (unsigned level = 1; level < bundle::maxLoopDepth; ++level)
      for (const Polynomial *offset : {&written, &used}) {
        std::optional<Polynomial> inner = offset->strideAt(nodes, level);
        if (inner && (offset == &written || !otherStride->isZero()) &&
            (*inner == *stride || inner->plus(*stride, 1).isZero()))
          throw about(
              Reason::Unproved, write, other,
              "an inner loop may reach the elements of ${array} that other iterations write");
        staysInRow |=
            inner && stride->asConstant() && !isSmallMultiple(*inner, *stride) &&
            std::abs(inner->asConstant().value_or(INT64_MAX)) > std::abs(*stride->asConstant()) &&
            isSmallMultiple(gap, *inner);
      }
    if (*stride == *otherStride && isSmallMultiple(gap, *stride) && used.plus(written, -1) == gap)
      throw about(Reason::Dependence, write, other,
                  "this uses an element of ${array} that another iteration writes");
    if (*stride != *otherStride || !staysInRow)
      leaveToLaunch(false, write, other,
                    "only the sizes at run time can tell whether another iteration writes this "
                    "element of ${array}");
    else if (!(isExactAtLaunch(write) && isExactAtLaunch(other)) && !haveSameRow(write, other) &&
             !(fillsOwnRow(write, *stride) && used == written))
      leaveToLaunch(used.plus(written, -1) == gap, write, other, rowsMayOverlap);
  }

  /// Whether its subscript has both a quotient and a remainder of the counter, and no data.
  bool isFlattened(const Use &access) const {
    bool hasQuotient = false, hasRemainder = false;
    SetVector<Index> parts;
    parts.insert(access.offset);
    for (std::size_t next = 0; next < parts.size(); ++next) {
      const bundle::Node &node = nodes[parts[next]];
      if (nodes.traits(parts[next]).isOpaque)
        return false;
      if (!(nodes.traits(parts[next]).counters & 1))
        continue;
      hasQuotient |= is_contained({Op::UDiv, Op::SDiv, Op::LShr, Op::AShr}, node.op);
      hasRemainder |= is_contained({Op::URem, Op::SRem, Op::And}, node.op);
      parts.insert(node.operands.begin(), node.operands.begin() + operandCount(node.op));
    }
    return hasQuotient && hasRemainder;
  }

  /// Whether a launch would notice a dependence through it, even in a marked loop.
  bool isExactAtLaunch(const Use &access) const {
    bool isExact = !kernel.mayFail && !kernel.speculates;
    for (Index at = access.region; at != 0; at = kernel.regions[at].parent) {
      const bundle::Region &region = kernel.regions[at];
      isExact &=
          region.kind == bundle::Region::Kind::Fact ||
          (region.kind == bundle::Region::Kind::Loop && nodes.traits(region.node).isUniform());
    }
    return isExact && (arrayOf(access).storage == Storage::Rows || !access.checkable);
  }

  /// Whether its inner loops add up to no more than the distance to the next iteration's elements.
  bool fillsOwnRow(const Use &access, const Polynomial &stride) const {
    SmallVector<const bundle::Region *> loops;
    for (Index at = access.region; at != 1; at = kernel.regions[at].parent)
      if (kernel.regions[at].kind < bundle::Region::Kind::Guard)
        loops.insert(loops.begin(), &kernel.regions[at]);
    Polynomial offset = Polynomial::of(nodes, access.offset), room = stride;
    std::int64_t needed = access.size;
    bool isFlat = true;
    for (auto [index, loop] : enumerate(loops)) {
      std::optional<Polynomial> inner = offset.strideAt(nodes, index + 1);
      if (inner && inner->isZero())
        continue;
      isFlat = false;
      auto length = lengthOf(*loop);
      auto test = bundle::LoopTest::unpack(nodes[loop->node].immediate);
      if (!inner || !length || length->second != 1 || inner->asConstant().value_or(0) <= 0)
        return false;
      room = room.plus(inner->times(length->first), -1);
      needed -= test.predicate == bundle::Predicate::Slt || test.predicate == bundle::Predicate::Ult
                    ? *inner->asConstant()
                    : 0;
    }
    return room.asConstant() &&
           (isFlat ? std::abs(*room.asConstant()) : *room.asConstant()) >= needed;
  }

  Address addressOf(const Use &access) const {
    for (const MemoryAccess &candidate : MemoryAccess::allIn(code.function))
      if (tagOf(candidate.instruction, Tag::Access) == &access - kernel.accesses.data())
        return candidate.address();
    return {};
  }

  /// Whether both start from one row of an array type, which the language keeps them in.
  bool haveSameRow(const Use &write, const Use &other) const {
    Address first = addressOf(write), second = addressOf(other);
    auto rowOf = [](const Address &address) {
      return max_element(address.terms, [](auto &a, auto &b) { return a.scale < b.scale; });
    };
    auto isInRow = [&](const Address &address) {
      const Address::Term *row = rowOf(address);
      return row != address.terms.end() && address.constant >= 0 && address.constant < row->scale &&
             all_of(
                 address.terms,
                 [&](const Address::Term &term) { return &term == row || term.length; });
    };
    if (!isInRow(first) || !isInRow(second) || !(*rowOf(first) == *rowOf(second)))
      return false;
    // Only the row may follow the loop's counter, and it may follow no other.
    Polynomial offset = Polynomial::of(nodes, write.offset);
    return all_of(seq(0U, bundle::maxLoopDepth), [&](unsigned level) {
      std::optional<Polynomial> stride = offset.strideAt(nodes, level);
      return stride && stride->asConstant() &&
             (std::abs(*stride->asConstant()) >= rowOf(first)->scale) == (level == 0);
    });
  }

  LoopCode &code;
  const bundle::Kernel &kernel;
  const Expressions &nodes;
  Judgement judgement;
};

} // namespace

Judgement judgeIndependence(LoopCode &code) { return Judge(code).run(); }

} // namespace tornado
