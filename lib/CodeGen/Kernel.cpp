#include "tornado/CodeGen/Kernel.h"

#include "Frame.h"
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
void addCheckData(LoopCode &code, const KernelParts &parts, FramePrinter &frame) {
  unsigned depth = std::max(code.kernel.trustedDepth, 1U);
  for (BasicBlock *header : ArrayRef(code.nest).take_front(depth))
    code.checkData.counters.push_back(code.loops[header].sourceCounter);
  describeValues(code, code.checkData);
  code.checkData.tracer = frame.tracer(*parts.bodies[depth - 1], depth);
}

std::string printVariants(Program &program, FramePrinter &frame, const KernelParts &parts) {
  const LoopCode &code = program.code;
  std::string text;
  if (hasState(code)) {
    text += printState(program, parts.combiners);
    text += printFinish(program);
  }
  text += frame.hugeTerms(*parts.bodies[0]);
  const char *directive = "#if ";
  auto add = [&](const std::string &condition, const std::string &variant) {
    text += std::exchange(directive, "#elif ") + condition + '\n' + variant;
  };
  if (parts.phased)
    add("PHASED", frame.phased(*parts.phased));
  if (parts.tiles)
    add("TILED", frame.tiled(*parts.tiles));
  if (parts.increment)
    add("DEPTH", frame.scan(*parts.bodies[0], *parts.increment));
  else if (code.kernel.carried == bundle::Carried::Wavefront)
    add("DEPTH", frame.wavefront(*parts.bodies[1]));
  else
    for (auto [index, function] : enumerate(parts.bodies))
      add("DEPTH == " + std::to_string(index + 1),
          frame.run(*function, index + 1 == parts.bodies.size() ? parts.crew : nullptr, index + 1));
  return text + "#endif\n" + frame.merge();
}

} // namespace

bundle::Kernel emitKernel(LoopCode &code, const KernelParts &parts) {
  Program program(code);
  FramePrinter frame(program);
  std::string text = code.outlined.isWorkItem ? frame.workItem(*parts.bodies.back())
                                              : printVariants(program, frame, parts);
  if (parts.wantsTracer)
    addCheckData(code, parts, frame);

  std::string declarations = program.declarations();
  bundle::Kernel kernel = code.kernel;
  kernel.arithmetic = parts.floatingPoint.fast       ? bundle::Arithmetic::Fast
                      : parts.floatingPoint.mayFlush ? bundle::Arithmetic::MayFlush
                                                     : bundle::Arithmetic::Strict;
  kernel.source = "// " + commentText(parts.title) + "\n#pragma OPENCL FP_CONTRACT " +
                  (parts.floatingPoint.contract ? "ON" : "OFF") + "\n\n" + frame.defaults() +
                  declarations + text;
  collectNodes(code.nodes, kernel, code.checkData);
  return kernel;
}

} // namespace tornado
