#include "tornado/Bundle/Format.h"

#include <algorithm>
#include <bit>

namespace tornado::bundle {
namespace {

void require(bool holds, const char *what) {
  if (!holds)
    throw FormatError(std::string("it has an invalid ") + what);
}

bool isScalarSize(unsigned size) { return size <= 8 && std::has_single_bit(size); }

/// The runtime evaluates nodes recursively, on the stack of any of the program's threads.
void verifyDepth(const std::vector<Node> &nodes) {
  constexpr unsigned mostLevels = 256;
  std::vector<unsigned> levels(nodes.size(), 1);
  for (Index index = 0; index < nodes.size(); ++index) {
    for (unsigned operand = 0; operand < operandCount(nodes[index].op); ++operand)
      levels[index] = std::max(levels[index], levels[nodes[index].operands[operand]] + 1);
    if (levels[index] > mostLevels)
      throw FormatError("it has an expression of more than " + std::to_string(mostLevels) +
                        " levels");
  }
}

void verifyNodes(const std::vector<Node> &nodes) {
  for (Index index = 0; index < nodes.size(); ++index) {
    const Node &node = nodes[index];
    require(node.bits >= 1 && node.bits <= 64, "width");
    for (unsigned operand = 0; operand < operandCount(node.op); ++operand)
      require(node.operands[operand] < index, "operand");
    if (node.op == Op::Counter)
      require(std::uint64_t(node.immediate) < maxLoopDepth, "counter");
    if (node.op == Op::Compare || node.op == Op::Trips)
      require(LoopTest::unpack(node.immediate).predicate <= Predicate::Last, "comparison");
    if (node.op == Op::Trips)
      require(LoopTest::unpack(node.immediate).counterBits - 1 < 64, "width");
  }
  verifyDepth(nodes);
}

void verifyRegions(const Kernel &kernel) {
  require(kernel.regions.size() >= 2 && kernel.regions[1].kind == Region::Kind::Loop, "loop");
  require(kernel.costs.size() == kernel.regions.size(), "cost");
  for (Index index = 1; index < kernel.regions.size(); ++index) {
    const Region &region = kernel.regions[index];
    require(region.parent < index && region.node < kernel.nodes.size(), "region");
  }
  require(!kernel.nest.empty() &&
              std::max(kernel.trustedDepth, kernel.fusedDepth) <= kernel.nest.size() &&
              kernel.nest.size() <= maxLoopDepth,
          "nest");
  for (Index region : kernel.nest)
    require(region < kernel.regions.size(), "nest");
}

/// Whether the kernel has what the runtime reads to choose this variant.
bool isDescribed(const Kernel &kernel, const Variant &variant) {
  if (kernel.tiled.columns == none &&
      (variant.kind == Variant::Kind::Tiles || variant.kind == Variant::Kind::CoarseTiles))
    return false;
  bool isOfTree = variant.kind == Variant::Kind::Phases || variant.kind == Variant::Kind::Stages;
  return (!isOfTree || !kernel.phased.loops.empty()) &&
         (variant.kind != Variant::Kind::Squares || variant.depth >= 2) &&
         (variant.kind != Variant::Kind::Spans || variant.depth == 2 || variant.depth == 3);
}

void verifyVariants(const Kernel &kernel) {
  require(!kernel.variants.empty(), "variant");
  require((kernel.carried == Carried::Scan) == (kernel.scannedBytes > 0), "scan");
  for (const Variant &variant : kernel.variants) {
    require(variant.depth <= kernel.nest.size() && isDescribed(kernel, variant), "variant");
    for (Index piece : variant.pieces)
      require(piece < kernel.pieces.size(), "variant");
  }
  auto isLevel = [](Index level) { return level == none || level < maxLoopDepth; };
  for (const std::vector<PointAccess> *accesses : {&kernel.crew.accesses, &kernel.tiled.accesses})
    for (PointAccess point : *accesses)
      require(point.access < kernel.accesses.size() && isLevel(point.level), "variant");
  for (Index region : kernel.crew.loops)
    require(region < kernel.regions.size() && kernel.nest.size() < maxLoopDepth, "variant");
  for (Index region : kernel.lookahead.loops)
    require(region < kernel.regions.size(), "variant");
  for (Index access : kernel.lookahead.loads)
    require(access < kernel.accesses.size(), "variant");
  const TiledVariant &tiled = kernel.tiled;
  require(tiled.columns == none ||
              (tiled.columns < kernel.regions.size() && !tiled.steps.empty() &&
               std::ranges::max(tiled.steps) < kernel.regions.size() &&
               tiled.rowLevels - 1 < std::min<std::size_t>(kernel.nest.size(), maxLoopDepth - 1)),
          "variant");
  for (const TiledVariant::Input &input : tiled.inputs)
    require(input.access == none ||
                (input.access < kernel.accesses.size() && input.level < maxLoopDepth),
            "variant");
  const MatrixProduct &product = kernel.product;
  require(product.left == none || (std::max(product.left, product.right) < kernel.accesses.size() &&
                                   product.alpha < kernel.nodes.size() &&
                                   (product.beta == none || product.beta < kernel.nodes.size())),
          "product");
}

void verifyPhases(const Kernel &kernel) {
  const PhasedVariant &phased = kernel.phased;
  if (phased.loops.empty())
    return;
  std::vector<unsigned> depths(kernel.regions.size());
  for (Index index = 1; index < depths.size(); ++index) {
    const Region &region = kernel.regions[index];
    bool isLoop = region.kind <= Region::Kind::BoundedLoop;
    depths[index] = depths[region.parent] + isLoop;
    require((region.parent != 0) == (index > 1) && depths[index] <= maxLoopDepth &&
                std::ranges::count(phased.loops, index, &TreeLoop::region) == isLoop,
            "tree of loops");
  }
  require(phased.loops[0].region == 1, "tree of loops");
  for (const TreeLoop &loop : phased.loops)
    require(loop.region != 0 && loop.region < depths.size(), "tree of loops");
  for (const ScratchArray &scratch : phased.scratch)
    require((scratch.array == none || scratch.array < kernel.arrays.size()) &&
                (scratch.scope == none || scratch.scope < depths.size()) &&
                (scratch.producer == none ||
                 std::ranges::count(phased.loops, scratch.producer, &TreeLoop::region)),
            "scratch array");
  for (const Access &access : kernel.accesses)
    require(access.region != 0, "access");
  for (const Strip &strip : phased.strips)
    require(strip.access < kernel.accesses.size() &&
                (strip.store == none || strip.store < kernel.accesses.size()),
            "strip");
  for (const Access &access : phased.localAccesses)
    require(access.array < phased.scratch.size() && access.region != 0 &&
                access.region < depths.size() && access.offset < kernel.nodes.size() &&
                isScalarSize(access.size),
            "access");
}

void verifyLinks(const Kernel &kernel) {
  for (const Link &link : kernel.links) {
    require(link.start == none || link.start < kernel.nodes.size(), "link");
    require(link.array == none ||
                std::ranges::count(kernel.accesses, link.array, &Access::array) > 0,
            "link");
    for (const Link::Step &step : link.steps)
      require(step.target < kernel.links.size() && step.part.stride > 0 && step.part.stride < none,
              "link");
  }
}

void verifyOutputs(const Kernel &kernel) {
  for (const Output &output : kernel.outputs)
    require(output.arguments.size() <= Output::mostIntegers &&
                std::ranges::count(output.arguments, Output::Argument::Kind::Real,
                                   &Output::Argument::kind) <= Output::mostReals,
            "output");
}

std::size_t indexLimit(const Kernel &kernel, Parameter::Kind kind) {
  switch (kind) {
  case Parameter::Kind::Node:
    return kernel.nodes.size();
  case Parameter::Kind::Verdict:
    return std::ranges::count(kernel.parameters, kind, &Parameter::kind);
  case Parameter::Kind::Count:
    return maxLoopDepth;
  case Parameter::Kind::Items:
  case Parameter::Kind::Partials:
  case Parameter::Kind::Skipped:
  case Parameter::Kind::StampBase:
  case Parameter::Kind::Arrivals:
  case Parameter::Kind::Ticket:
  case Parameter::Kind::TicketPlace:
  case Parameter::Kind::Slices:
  case Parameter::Kind::Launch:
  case Parameter::Kind::Launches:
  case Parameter::Kind::Rooms:
  case Parameter::Kind::Waiting:
  case Parameter::Kind::Totals:
  case Parameter::Kind::Log:
    return 1;
  default:
    return kernel.arrays.size();
  }
}

} // namespace

void verify(const Guard &guard) {
  verifyNodes(guard.nodes);
  auto isNode = [&](Index index) { return index < guard.nodes.size(); };
  auto isRepeat = [&](Effect::Repeat repeat) {
    return isNode(repeat.stride) && isNode(repeat.count);
  };
  for (const Effect &effect : guard.effects) {
    for (Index index : {effect.condition, effect.address, effect.bytes, effect.object})
      require(index == none || isNode(index), "effect");
    require(std::ranges::all_of(effect.repeats, isRepeat), "effect");
    for (const Effect::InnerTable &table : effect.innerTables)
      require(isNode(table.start) && std::ranges::all_of(table.repeats, isRepeat), "effect");
    require(!effect.isThroughTable || effect.kind <= Effect::Kind::Delete, "effect");
  }
  require(std::ranges::all_of(guard.loadsCalleesMayChange, isNode) &&
              std::ranges::all_of(guard.loadsItMayChange, isNode, &LateLoad::node),
          "load");
}

void verify(const Kernel &kernel) {
  verifyNodes(kernel.nodes);
  verifyRegions(kernel);
  verifyVariants(kernel);
  verifyPhases(kernel);
  verifyLinks(kernel);
  verifyOutputs(kernel);
  require(kernel.carried != Carried::Wavefront || kernel.nest.size() == 2, "wavefront");
  auto isNode = [&](Index index) { return index < kernel.nodes.size(); };
  const std::vector<Index> &groupSize = kernel.groups.size;
  require(groupSize.empty() || (groupSize.size() == 3 && kernel.nest.size() == 3 &&
                                std::ranges::all_of(groupSize, isNode)),
          "group");
  for (const Array &array : kernel.arrays)
    require(isScalarSize(array.granule) && isNode(array.base) &&
                (array.storage != Storage::Private || (isNode(array.first) && isNode(array.bytes))),
            "array");
  for (const Access &access : kernel.accesses)
    require(access.array < kernel.arrays.size() && access.region < kernel.regions.size() &&
                isNode(access.offset) && isScalarSize(access.size),
            "access");
  for (const Extent &extent : kernel.extents)
    require(isNode(extent.base) && isNode(extent.begin) && isNode(extent.bytes), "extent");
  for (const Result &result : kernel.results)
    require(isNode(result.address) && isScalarSize(result.size) &&
                (result.value == none || isNode(result.value)),
            "result");
  for (const Parameter &parameter : kernel.parameters)
    require(isScalarSize(parameter.size) && parameter.index < indexLimit(kernel, parameter.kind),
            "parameter");
}

} // namespace tornado::bundle
