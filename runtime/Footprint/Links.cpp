#include "Footprint/Links.h"

#include "Host/HostMemory.h"
#include "Host/Mappings.h"

#include <cstring>
#include <memory_resource>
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

/// A field that is a pointer in one class may be any number in another.
bool mayBePointer(std::uintptr_t word) {
  return word >= nullPageEnd && word <= allMemory.end - pointerBytes;
}

std::uintptr_t wordAt(Wide address) {
  std::uintptr_t word = 0;
  std::memcpy(&word, reinterpret_cast<const void *>(address), pointerBytes);
  return word;
}

/// Visits, with their places, the pointers that lie in the range at whole strides from `phase`,
/// apart from null ones.
template <class Visitor>
void forEachPointer(Evaluator &evaluator, ByteRange table, Wide phase, Wide stride, Visitor visit) {
  evaluator.prepare(table);
  for (Wide at = phase + ceilDivide(table.begin - phase, stride) * stride;
       at + pointerBytes <= table.end; at += stride) {
    if (std::uintptr_t pointer = wordAt(at); mayBePointer(pointer))
      visit(pointer, std::uintptr_t(at));
  }
}

/// A word that only looks like a pointer may lead into the runtime's own memory. So this frees
/// nothing while it follows them, which could take such memory away.
class Follower {
public:
  Follower(const bundle::Kernel &kernel, Evaluator &evaluator)
      : links(kernel.links), evaluator(evaluator), seen(links.size(), &memory),
        ranges(kernel.arrays.size(), &memory) {}

  void run() {
    for (Index link = 0; link < links.size(); ++link)
      if (links[link].start != bundle::none)
        reach({link, evaluator.constantOf(links[link].start)});
    while (!pending.empty()) {
      Reached next = pending.back();
      pending.pop_back();
      visit(next);
    }
  }

  std::vector<ByteRange> rangesOf(Index array) const {
    return united({ranges[array].begin(), ranges[array].end()});
  }
  std::vector<ByteRange> rangesWithPointers() const {
    return united({tables.begin(), tables.end()});
  }

private:
  struct Reached {
    Index link = 0;
    std::uintptr_t pointer = 0;
    /// Where it was found, if in memory.
    std::uintptr_t place = 0;
  };

  void reach(Reached reached) {
    if (!mayBePointer(reached.pointer) || !seen[reached.link].insert(reached.pointer).second)
      return;
    if (++count > mostRows)
      throw Fallback(Fallback::Kind::Surprising,
                     "it may follow too many pointers to gather [tornado-too-large]");
    evaluator.allowance.require(double(count) * Allowance::secondsPerNode);
    pending.push_back(reached);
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

  /// Zero if it cannot be read.
  std::uintptr_t tryWordAt(std::uintptr_t address) {
    return mayBePointer(address) && evaluator.bounds.readable.has({address, address + pointerBytes})
               ? wordAt(address)
               : 0;
  }

  static void add(std::pmr::vector<ByteRange> &ranges, ByteRange bytes) {
    if (!ranges.empty() && bytes.begin <= ranges.back().end && ranges.back().begin <= bytes.end)
      ranges.back() = hull(ranges.back(), bytes);
    else
      ranges.push_back(bytes);
  }

  /// What lies past the end of a vector's elements was never set, and may lead anywhere. A vector
  /// keeps that end next to their start.
  ByteRange withoutSpareRoom(ByteRange table, const Reached &reached) {
    if (reached.pointer != table.begin)
      return table;
    std::uintptr_t end = tryWordAt(reached.place + pointerBytes);
    return table.begin <= end && end <= table.end ? ByteRange{table.begin, end} : table;
  }

  /// Where a node has its children, a leaf has whatever its memory held before. Such stale pointers
  /// would lead through the whole heap. A table of virtual functions lies in a program's file.
  bool startsWithVirtuals(std::uintptr_t pointer) {
    std::uintptr_t virtuals = tryWordAt(pointer);
    return mayBePointer(virtuals) && isInLoadedObject({virtuals, virtuals + pointerBytes});
  }

  void visit(const Reached &reached) {
    const Link &link = links[reached.link];
    std::uintptr_t pointer = reached.pointer;
    if (link.hasVirtuals && !startsWithVirtuals(pointer))
      return;
    for (const Link::Part &part : link.parts)
      add(ranges[link.array], bytesOf(part, pointer));
    for (const Link::Step &step : link.steps) {
      ByteRange table = bytesOf(step.part, pointer);
      Wide phase = (Wide(pointer) + step.part.low) % Wide(step.part.stride);
      if (step.part.isAnywhere && !scanned.emplace(&step, table.begin, phase).second)
        continue;
      if (step.part.isAnywhere)
        table = withoutSpareRoom(table, reached);
      add(tables, table);
      forEachPointer(
          evaluator, table, phase, step.part.stride,
          [&](std::uintptr_t next, std::uintptr_t at) { reach({step.target, next, at}); });
    }
  }

  std::pmr::monotonic_buffer_resource memory{std::pmr::new_delete_resource()};
  const std::vector<Link> &links;
  Evaluator &evaluator;
  std::pmr::vector<std::pmr::unordered_set<std::uintptr_t>> seen;
  std::pmr::set<std::tuple<const Link::Step *, std::uintptr_t, Wide>> scanned{&memory};
  std::pmr::vector<Reached> pending{&memory};
  std::pmr::vector<std::pmr::vector<ByteRange>> ranges;
  std::pmr::vector<ByteRange> tables{&memory};
  std::size_t count = 0;
};

/// The allocator's own words and unused fields lie between nodes. The fewer the ranges, the shorter
/// is the kernel's search.
std::vector<ByteRange> joinedOverGaps(const std::vector<ByteRange> &apart,
                                      ReadableMemory &readable) {
  std::vector<ByteRange> joined;
  for (ByteRange range : apart)
    if (!joined.empty() && range.begin <= joined.back().end + smallestTrackedBlock &&
        readable.has({joined.back().end, range.end}))
      joined.back().end = range.end;
    else if (readable.has(range))
      joined.push_back(range);
  return joined;
}

} // namespace

std::vector<std::vector<ByteRange>> followLinks(const bundle::Kernel &kernel,
                                                Evaluator &evaluator) {
  std::vector<std::vector<ByteRange>> ranges;
  std::vector<ByteRange> tables;
  {
    Follower follower(kernel, evaluator);
    follower.run();
    for (Index array = 0; array < kernel.arrays.size(); ++array)
      ranges.push_back(follower.rangesOf(array));
    tables = follower.rangesWithPointers();
  }
  ReadableMemory stillReadable;
  for (std::vector<ByteRange> &own : ranges)
    own = joinedOverGaps(own, stillReadable);
  for (ByteRange table : tables)
    if (stillReadable.has(table))
      evaluator.peeked.push_back(table);
  return ranges;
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
        evaluator.peeked.emplace_back(
            withinObject(evaluator.bounds, table, bytesAt(table, offset.range, pointerBytes))),
        table + offset.rest.low, std::max<Wide>(offset.spacing(), pointerBytes),
        [&](std::uintptr_t pointer, std::uintptr_t) {
          pointers.insert(pointer);
          evaluator.allowance.require(double(pointers.size()) * Allowance::secondsPerRow);
        });
  return std::vector(pointers.begin(), pointers.end());
}

} // namespace tornado::runtime
