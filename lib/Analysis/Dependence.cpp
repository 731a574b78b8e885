#include "tornado/Analysis/Analyses.h"

#include "tornado/Analysis/Polynomial.h"
#include "tornado/Support/Text.h"

#include <llvm/IR/InstIterator.h>

using namespace llvm;
using tornado::bundle::Access;
using tornado::bundle::Region;

namespace tornado {
namespace {

/// The runtime finds longer distances, because it knows whether the loop is as long.
constexpr std::int64_t longestDistance = 2;

/// The loops around an access that runs in every one of their iterations.
std::optional<std::vector<Index>> unguardedLoops(const bundle::Kernel &kernel,
                                                 const Access &access) {
  std::vector<Index> loops;
  for (Index at = access.region; at != 0; at = kernel.regions[at].parent) {
    Region::Kind kind = kernel.regions[at].kind;
    if (kind == Region::Kind::Loop)
      loops.push_back(at);
    else if (kind != Region::Kind::Fact)
      return std::nullopt;
  }
  return loops;
}

/// Whether a loop with constant bounds may be too short to reach a neighbour's element.
bool isTiny(const LoopCode &code) {
  const CountedLoop counted = *code.loops.lookup(code.nest[0]).counted;
  auto *start = dyn_cast<ConstantInt>(counted.start), *bound = dyn_cast<ConstantInt>(counted.bound);
  auto *step = dyn_cast<ConstantInt>(counted.step);
  return start && bound && step &&
         (bound->getValue() - start->getValue())
             .abs()
             .ule(step->getValue().abs() * longestDistance);
}

/// How many iterations after the write the same element is read, or 0.
std::int64_t distanceOf(const LoopCode &code, const Access &write, const Access &read) {
  std::optional<std::vector<Index>> loops = unguardedLoops(code.kernel, write);
  if (!loops || loops != unguardedLoops(code.kernel, read))
    return 0;
  Polynomial written = Polynomial::of(code.nodes, write.offset);
  std::optional<Polynomial> stride = written.strideAt(code.nodes, 0);
  if (!stride)
    return 0;
  Polynomial gap = Polynomial::of(code.nodes, read.offset).plus(written, -1);
  if (stride->isZero())
    return gap.isZero() && read.kind == Access::Kind::Read ? 1 : 0;
  for (std::int64_t distance = -longestDistance; distance <= longestDistance; ++distance)
    if (gap.plus(*stride, distance).isZero())
      return distance;
  return 0;
}

/// Whether one expression has the value that the other has one iteration earlier or later.
bool areNeighbours(const LoopCode &code, Index own, Index other, unsigned level) {
  Polynomial value = Polynomial::of(code.nodes, own);
  std::optional<Polynomial> stride = value.strideAt(code.nodes, level);
  Polynomial gap = Polynomial::of(code.nodes, other).plus(value, -1);
  return stride && !stride->isZero() && (gap == *stride || gap.plus(*stride, 1).isZero());
}

/// The address from which an access to a table's rows loads its pointer.
std::optional<Index> entryOfRow(const LoopCode &code, const Access &access) {
  const bundle::Array &array = code.kernel.arrays[access.array];
  const bundle::Node &pointer = code.nodes[array.base];
  return array.storage == bundle::Storage::Rows && pointer.op == bundle::Op::Peek
             ? std::optional(pointer.operands[0])
             : std::nullopt;
}

[[noreturn]] void refuseConflict(LoopCode &code, const Access &write, const Access &read,
                                 std::int64_t distance) {
  std::string name = quote(code.kernel.arrays[write.array].name);
  Place written = placeOfAccess(code, write), used = placeOfAccess(code, read);
  code.checkData.conflict =
      fill("iteration ${writer} writes an element of ${name} at ${written}, and iteration "
           "${reader} reads it at ${used}",
           {{"writer", std::to_string(std::max<std::int64_t>(-distance, 0))},
            {"reader", std::to_string(std::max<std::int64_t>(distance, 0))},
            {"name", name},
            {"written", briefly(written)},
            {"used", briefly(used)}});
  throw Refusal{Reason::Dependence,
                used,
                "this reads an element of " + name + " that another iteration writes",
                {{Severity::Note, written, name + " is written here"}}};
}

} // namespace

bool isWavefront(const LoopCode &code) {
  const bundle::Kernel &kernel = code.kernel;
  if (code.nest.size() != 2 || code.loops.size() != 2 || !code.namedInitials.empty())
    return false;
  std::array<bool, 2> carries{};
  for (const Access &write : kernel.accesses) {
    if (!write.writes())
      continue;
    std::optional<Index> entry = entryOfRow(code, write);
    if ((entry ? code.nodes.traits(write.offset).isOpaque : write.checkable) ||
        write.kind == Access::Kind::Atomic)
      return false;
    for (const Access &read : kernel.accesses) {
      for (unsigned level = 0;
           level < 2 && kernel.arrays[read.array].base == kernel.arrays[write.array].base; ++level)
        carries[level] |= areNeighbours(code, write.offset, read.offset, level);
      if (std::optional<Index> other = entryOfRow(code, read); entry && other)
        carries[0] |= areNeighbours(code, *entry, *other, 0);
    }
  }
  return carries[0] && carries[1];
}

Place placeOfAccess(LoopCode &code, const Access &access) {
  for (Instruction &instruction : instructions(code.function))
    if (tagOf(&instruction, Tag::Access) == &access - code.kernel.accesses.data() &&
        instruction.mayWriteToMemory() == access.writes())
      return placeOf(&instruction);
  return {};
}

void refuseDependences(LoopCode &code) {
  if (isTiny(code))
    return;
  for (const Access &write : code.kernel.accesses) {
    const bundle::Array &array = code.kernel.arrays[write.array];
    if (array.storage != bundle::Storage::Shared || !write.writes() ||
        write.kind == Access::Kind::Atomic)
      continue;
    for (const Access &read : code.kernel.accesses)
      if (read.array == write.array && !read.writes())
        if (std::int64_t distance = distanceOf(code, write, read))
          refuseConflict(code, write, read, distance);
  }
}

} // namespace tornado
