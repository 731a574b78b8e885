#include "tornado/CodeGen/Kernel.h"

#include "Skeleton.h"
#include "State.h"
#include "tornado/Analysis/Rounding.h"
#include "tornado/Support/Text.h"

using namespace llvm;
using Field = tornado::bundle::Parameter::Kind;

namespace tornado {
namespace {

/// Copies the nodes that the kernel's description uses, and renumbers them.
void collectNodes(const Expressions &nodes, bundle::Kernel &kernel, bundle::CheckData &checkData) {
  std::vector<Index> numbers(nodes.size(), bundle::none);
  std::function<void(Index &)> keep = [&](Index &index) {
    if (index == bundle::none)
      return;
    if (numbers[index] == bundle::none) {
      bundle::Node node = nodes[index];
      for_each(node.operands, std::ref(keep));
      numbers[index] = kernel.nodes.size();
      kernel.nodes.push_back(node);
    }
    index = numbers[index];
  };
  for (bundle::Region &region : kernel.regions)
    keep(region.node);
  for (bundle::Array &array : kernel.arrays)
    keep(array.base), keep(array.first), keep(array.bytes);
  for (bundle::Access &access : kernel.accesses)
    keep(access.offset);
  for (bundle::Access &access : kernel.phased.localAccesses)
    keep(access.offset);
  for (bundle::Link &link : kernel.links)
    keep(link.start);
  for (bundle::Extent &extent : kernel.extents)
    keep(extent.base), keep(extent.begin), keep(extent.bytes);
  for (bundle::Result &result : kernel.results)
    keep(result.address), keep(result.value);
  for (bundle::Parameter &parameter : kernel.parameters)
    if (parameter.kind == Field::Node)
      keep(parameter.index);
  keep(kernel.product.alpha), keep(kernel.product.beta);
  for_each(kernel.groups.size, std::ref(keep));
  for (bundle::CheckData::Counter &counter : checkData.counters)
    keep(counter.first), keep(counter.step);
}

/// The tracer tells apart the iterations of all the loops that the user vouches for.
void addCheckData(LoopCode &code, const KernelParts &parts, VariantPrinter &printer) {
  unsigned depth = std::max(code.kernel.trustedDepth, 1U);
  for (BasicBlock *header : ArrayRef(code.nest).take_front(depth))
    code.checkData.counters.push_back(code.loops[header].sourceCounter);
  describeValues(code, code.checkData);
  code.checkData.tracer = printer.tracer(*parts.bodies[depth - 1], depth);
}

/// The part of the prelude that needs the parameters.
std::string printSharedFunctions(Program &program, VariantPrinter &printer,
                                 const KernelParts &parts) {
  std::string text = helperText("nest");
  if (hasState(program.code)) {
    text += printState(program, parts.combiners);
    text += printFinish(program);
  } else {
    text += helperText("no state");
  }
  if (parts.increment)
    text += printer.runningValues();
  return text + printer.hugeTerms(*parts.bodies[0]);
}

PrintedVariants printVariants(const LoopCode &code, VariantPrinter &printer,
                              const KernelParts &parts) {
  PrintedVariants variants;
  if (parts.phased)
    append_range(variants, printer.phased(*parts.phased));
  if (parts.lookahead)
    variants.push_back(printer.lookahead(*parts.lookahead));
  if (parts.tiles)
    append_range(variants, printer.tiled(*parts.tiles));
  if (parts.increment)
    append_range(variants, printer.scan(*parts.bodies[0], *parts.increment));
  else if (code.kernel.carried == bundle::Carried::Wavefront)
    append_range(variants, printer.wavefront(*parts.bodies[1]));
  else
    for (auto [index, body] : enumerate(parts.bodies))
      append_range(
          variants,
          printer.nest(*body, index + 1 == parts.bodies.size() ? parts.crew : nullptr, index + 1));
  // A reader starts best with the simplest.
  sort(variants, [](const PrintedVariant &a, const PrintedVariant &b) {
    return std::tie(a.kind, a.depth) < std::tie(b.kind, b.depth);
  });
  return variants;
}

std::vector<bundle::Precondition> preconditionsOf(VariantKind kind, const bundle::Kernel &kernel) {
  using enum bundle::Precondition;
  switch (kind) {
  case VariantKind::Crews:
    return {DistinctArrays, CrewCanGiveUp, NarrowSteps, MembersOwnElements};
  case VariantKind::Lookahead:
    return {IterationsKeepApart, EarlyLoadsAreSafe};
  case VariantKind::Sweep:
    return {DistinctArrays, NarrowCounters, MembersOwnElements};
  case VariantKind::Tiles:
  case VariantKind::CoarseTiles: {
    std::vector all{DistinctArrays, NeverUndone, NarrowCounters, PointsOwnElements};
    if (kind == VariantKind::CoarseTiles)
      all.push_back(Processor);
    // A slice counts in the marked loop's iterations, and not in rows.
    if (kernel.tiled.rowLevels > 1)
      all.push_back(WholeLoop);
    return all;
  }
  case VariantKind::Phases:
  case VariantKind::Stages:
    return {WholeLoop, NoPartialSums};
  case VariantKind::ChainedScan:
    return {DistinctArrays, LongAtomics};
  case VariantKind::Scan:
  case VariantKind::CoarseScan:
    return {DistinctArrays};
  default:
    return {};
  }
}

void addVariant(bundle::Kernel &kernel, const PrintedVariant &printed) {
  bundle::Variant variant{printed.kind, printed.depth, preconditionsOf(printed.kind, kernel)};
  for (const std::string &piece : printed.pieces) {
    variant.pieces.push_back(find(kernel.pieces, piece) - kernel.pieces.begin());
    if (variant.pieces.back() == kernel.pieces.size())
      kernel.pieces.push_back(piece);
  }
  kernel.variants.push_back(std::move(variant));
}

} // namespace

bundle::Kernel emitKernel(LoopCode &code, const KernelParts &parts) {
  Program program(code);
  VariantPrinter printer(program);
  std::string functions;
  PrintedVariants variants;
  if (code.outlined.isWorkItem) {
    functions = helperText("nest");
    variants.push_back(printer.workItem(*parts.bodies.back()));
  } else {
    functions = printSharedFunctions(program, printer, parts);
    variants = printVariants(code, printer, parts);
    functions += printer.merge();
  }
  if (parts.wantsTracer)
    addCheckData(code, parts, printer);

  std::string declarations = program.declarations();
  bundle::Kernel kernel = code.kernel;
  kernel.arithmetic = parts.floatingPoint.fast       ? bundle::Arithmetic::Fast
                      : parts.floatingPoint.mayFlush ? bundle::Arithmetic::MayFlush
                                                     : bundle::Arithmetic::Strict;
  kernel.prelude = "// " + commentText(parts.title) + "\n#pragma OPENCL FP_CONTRACT " +
                   (parts.floatingPoint.contract ? "ON" : "OFF") + "\n\n" + printer.macros() +
                   declarations + functions;
  for (const PrintedVariant &variant : variants)
    addVariant(kernel, variant);
  collectNodes(code.nodes, kernel, code.checkData);
  return kernel;
}

} // namespace tornado
