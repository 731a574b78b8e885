#include "Footprint/LaunchValues.h"

#include <algorithm>
#include <set>
#include <tuple>

using tornado::bundle::Index;
using tornado::bundle::Node;
using tornado::bundle::Op;

namespace tornado::runtime {

static Displacement displacementOf(const std::vector<Node> &nodes, Index node) {
  const Node &sum = nodes[node];
  for (unsigned side = 0; sum.op == Op::Add && sum.bits == 64 && side < 2; ++side)
    if (const Node &term = nodes[sum.operands[side]]; term.op == Op::Constant && term.bits == 64)
      return {sum.operands[1 - side], term.immediate};
  return {node, 0};
}

static std::vector<FieldRun> findFieldRuns(const bundle::Kernel &kernel) {
  std::vector<std::tuple<Index, std::int64_t, Index>> loads;
  for (const bundle::Parameter &parameter : kernel.parameters)
    if (parameter.kind == bundle::Parameter::Kind::Node &&
        kernel.nodes[parameter.index].op == Op::Load) {
      auto [base, offset] = displacementOf(kernel.nodes, kernel.nodes[parameter.index].operands[0]);
      loads.emplace_back(base, offset, parameter.index);
    }
  std::ranges::sort(loads);

  std::vector<FieldRun> runs;
  for (auto [base, offset, node] : loads) {
    auto offsetIn = [at = offset](const FieldRun &run) {
      return std::uint64_t(at) - std::uint64_t(run.start.offset);
    };
    if (runs.empty() || runs.back().start.base != base || offsetIn(runs.back()) > runs.back().bytes)
      runs.push_back({{base, offset}, 0, {}});
    FieldRun &run = runs.back();
    FieldRun::Field field{node, unsigned(offsetIn(run)), kernel.nodes[node].bits};
    run.fields.push_back(field);
    run.bytes = std::max(run.bytes, field.offset + (field.bits + 7) / 8);
  }
  std::erase_if(runs, [](const FieldRun &run) { return run.fields.size() < 2; });
  return runs;
}

LaunchValues::LaunchValues(const bundle::Kernel &kernel) : runs(findFieldRuns(kernel)) {
  std::set<Index> inRuns;
  for (const FieldRun &run : runs)
    for (const FieldRun::Field &field : run.fields)
      inRuns.insert(field.node);
  for (const bundle::Parameter &parameter : kernel.parameters)
    if (parameter.kind == bundle::Parameter::Kind::Node && !inRuns.contains(parameter.index))
      singles.push_back(parameter.index);
  for (const bundle::Result &result : kernel.results) {
    resultPlaces.push_back(displacementOf(kernel.nodes, result.address));
    if (result.value != bundle::none)
      singles.push_back(result.value);
  }
}

} // namespace tornado::runtime
