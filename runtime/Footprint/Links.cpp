#include "Footprint/Links.h"

#include "Host/Mappings.h"

#include <set>
#include <unordered_set>

using tornado::bundle::Link;
using tornado::bundle::Op;

namespace tornado::runtime {
namespace {

constexpr unsigned pointerBytes = sizeof(std::uintptr_t);

/// The part of `wanted` that lies in the pointer's object. A small block has no known end.
ByteRange withinObject(Bounds &bounds, std::uintptr_t pointer, ByteRange wanted) {
  if (std::optional<ByteRange> known = bounds.confine(pointer, wanted, /*isGuess=*/true))
    return *known;
  return bounds
      .confine(pointer, intersection(wanted, {pointer, pointer + smallestTrackedBlock}), false)
      .value_or(ByteRange{});
}

/// Visits the pointers that lie in the range at whole strides from `phase`, apart from null ones.
template <class Visitor>
void forEachPointer(Evaluator &evaluator, ByteRange table, Wide phase, Wide stride, Visitor visit) {
  for (Wide at = phase + ceilDivide(table.begin - phase, stride) * stride;
       at + pointerBytes <= table.end; at += stride)
    if (std::uintptr_t pointer = evaluator.peekPointer(std::uintptr_t(at));
        pointer >= nullPageEnd && pointer < allMemory.end)
      visit(pointer);
}

class Follower {
public:
  Follower(const bundle::Kernel &kernel, Evaluator &evaluator)
      : links(kernel.links), evaluator(evaluator), seen(links.size()),
        ranges(kernel.arrays.size()) {}

  std::vector<std::vector<ByteRange>> run() {
    for (Index link = 0; link < links.size(); ++link)
      if (links[link].start != bundle::none)
        reach(link, evaluator.constantOf(links[link].start));
    while (!pending.empty()) {
      auto [link, pointer] = pending.back();
      pending.pop_back();
      visit(links[link], pointer);
    }
    for (std::vector<ByteRange> &own : ranges)
      own = joinedOverGaps(united(std::move(own)));
    return std::move(ranges);
  }

private:
  void reach(Index link, std::uintptr_t pointer) {
    if (!seen[link].insert(pointer).second)
      return;
    if (++count > mostRows)
      throw Fallback(Fallback::Kind::Surprising,
                     "it may follow too many pointers to gather [tornado-too-large]");
    pending.emplace_back(link, pointer);
  }

  /// Empty if the pointer leads nowhere, as one from a union or from another class's field may.
  ByteRange bytesOf(const Link::Part &part, std::uintptr_t pointer) {
    if (part.isAnywhere)
      return withinObject(evaluator.bounds, pointer, allMemory);
    ByteRange bytes = bytesAt(pointer, {part.low, part.high}, 0);
    if (bytes.begin < nullPageEnd)
      return {};
    return evaluator.bounds.readable.has(bytes) ? bytes
                                                : withinObject(evaluator.bounds, pointer, bytes);
  }

  void visit(const Link &link, std::uintptr_t pointer) {
    for (const Link::Part &part : link.parts) {
      std::vector<ByteRange> &own = ranges[link.array];
      if (ByteRange bytes = bytesOf(part, pointer); !own.empty() && isNear(own.back(), bytes, 0))
        own.back() = hull(own.back(), bytes);
      else
        own.push_back(bytes);
    }
    for (const Link::Step &step : link.steps) {
      ByteRange table = bytesOf(step.part, pointer);
      Wide phase = (Wide(pointer) + step.part.low) % Wide(step.part.stride);
      if (!step.part.isAnywhere || scanned.emplace(&step, table.begin, phase).second)
        forEachPointer(evaluator, table, phase, step.part.stride,
                       [&](std::uintptr_t next) { reach(step.target, next); });
    }
  }

  static bool isNear(ByteRange a, ByteRange b, std::size_t gap) {
    return b.begin <= a.end + gap && a.begin <= b.end + gap;
  }

  /// The allocator's own words and unused fields lie between nodes. The fewer the ranges, the
  /// shorter is the kernel's search.
  std::vector<ByteRange> joinedOverGaps(const std::vector<ByteRange> &apart) {
    std::vector<ByteRange> joined;
    for (ByteRange range : apart)
      if (!joined.empty() && isNear(joined.back(), range, smallestTrackedBlock) &&
          evaluator.bounds.readable.has({joined.back().end, range.begin}))
        joined.back().end = range.end;
      else
        joined.push_back(range);
    return joined;
  }

  const std::vector<Link> &links;
  Evaluator &evaluator;
  std::vector<std::unordered_set<std::uintptr_t>> seen;
  std::set<std::tuple<const Link::Step *, std::uintptr_t, Wide>> scanned;
  std::vector<std::pair<Index, std::uintptr_t>> pending;
  std::vector<std::vector<ByteRange>> ranges;
  std::size_t count = 0;
};

} // namespace

std::vector<std::vector<ByteRange>> followLinks(const bundle::Kernel &kernel,
                                                Evaluator &evaluator) {
  return Follower(kernel, evaluator).run();
}

std::optional<std::vector<std::uintptr_t>> possiblePointers(const bundle::Kernel &kernel,
                                                            Evaluator &evaluator, Index node) {
  if (Value value = evaluator.valueOf(node); value.isConstant())
    return std::vector{std::uintptr_t(value.range.low)};
  if (kernel.nodes[node].op != Op::Peek)
    return std::nullopt;
  // The compiler puts the table first in the sum.
  Index root = kernel.nodes[node].operands[0];
  Value offset = Value::of(0);
  for (; kernel.nodes[root].op == Op::Add; root = kernel.nodes[root].operands[0])
    offset = evaluator.math().add(offset, evaluator.valueOf(kernel.nodes[root].operands[1]));
  std::optional<std::vector<std::uintptr_t>> tables = possiblePointers(kernel, evaluator, root);
  if (!tables)
    return std::nullopt;
  std::set<std::uintptr_t> pointers;
  for (std::uintptr_t table : *tables)
    forEachPointer(
        evaluator,
        withinObject(evaluator.bounds, table, bytesAt(table, offset.range, pointerBytes)),
        table + offset.rest.low, std::max<Wide>(offset.spacing(), pointerBytes),
        [&](std::uintptr_t pointer) { pointers.insert(pointer); });
  return std::vector(pointers.begin(), pointers.end());
}

} // namespace tornado::runtime
