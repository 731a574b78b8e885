#include "tornado/Bundle/Format.h"

#include "tornado/Bundle/Archive.h"
#include "tornado/Bundle/Envelope.h"

#include <algorithm>

namespace tornado::bundle {

template <class Archive> void fields(Archive &archive, Node &node) {
  archive(node.op, node.bits, node.immediate);
  for (unsigned operand = 0; operand < operandCount(node.op); ++operand)
    archive(node.operands[operand]);
}

template <class Archive> void fields(Archive &archive, Region &region) {
  archive(region.kind, region.parent, region.node);
}

template <class Archive> void fields(Archive &archive, Array &array) {
  archive(array.name, array.storage, array.base, array.first, array.bytes, array.granule,
          array.mayBeContended, array.comparesWrites, array.hasOwnParts, array.wantsPartialSums,
          array.mayHaveBins, array.hasRecords, array.isLinked, array.isElastic);
}

template <class Archive> void fields(Archive &archive, Link::Part &part) {
  archive(part.low, part.high, part.stride, part.isAnywhere);
}

template <class Archive> void fields(Archive &archive, Link::Step &step) {
  archive(step.part, step.target);
}

template <class Archive> void fields(Archive &archive, Link &link) {
  archive(link.start, link.steps, link.parts, link.array, link.hasVirtuals);
}

template <class Archive> void fields(Archive &archive, Output::Argument &argument) {
  archive(argument.kind, argument.text);
}

template <class Archive> void fields(Archive &archive, Output &output) {
  archive(output.arguments);
}

template <class Archive> void fields(Archive &archive, Access &access) {
  archive(access.kind, access.accumulation, access.array, access.region, access.offset, access.size,
          access.checkable, access.line);
}

template <class Archive> void fields(Archive &archive, Extent &extent) {
  archive(extent.base, extent.begin, extent.bytes, extent.overwritten);
}

template <class Archive> void fields(Archive &archive, Result &result) {
  archive(result.name, result.address, result.size, result.value, result.isRelayed);
}

template <class Archive> void fields(Archive &archive, Parameter &parameter) {
  archive(parameter.kind, parameter.index, parameter.size, parameter.name);
}

template <class Archive> void fields(Archive &archive, PointAccess &point) {
  archive(point.access, point.level);
}

template <class Archive> void fields(Archive &archive, LookaheadVariant &lookahead) {
  archive(lookahead.loops, lookahead.loads, lookahead.passedValues);
}

template <class Archive> void fields(Archive &archive, CrewVariant &crew) {
  archive(crew.loops, crew.accesses, crew.isRegular, crew.hasLanes, crew.mayDefer);
}

template <class Archive> void fields(Archive &archive, TreeLoop &loop) {
  archive(loop.region, loop.freedom, loop.line, loop.storeFences, loop.combinations,
          loop.onlyRepeatsInner, loop.needsSteadyBound);
}

template <class Archive> void fields(Archive &archive, ScratchArray &scratch) {
  archive(scratch.name, scratch.array, scratch.bytes, scratch.scope, scratch.isUnusedAfter,
          scratch.producer);
}

template <class Archive> void fields(Archive &archive, Strip &strip) {
  archive(strip.access, strip.store, strip.followsStore);
}

template <class Archive> void fields(Archive &archive, PhasedVariant &phased) {
  archive(phased.loops, phased.scratch, phased.localAccesses, phased.repeatedLoads, phased.strips,
          phased.savedBytes);
}

template <class Archive> void fields(Archive &archive, TiledVariant::Input &input) {
  archive(input.isColumn, input.size, input.access, input.level);
}

template <class Archive> void fields(Archive &archive, TiledVariant &tiled) {
  archive(tiled.rowLevels, tiled.columns, tiled.steps, tiled.inputs, tiled.accesses,
          tiled.carriedBytes);
}

template <class Archive> void fields(Archive &archive, MatrixProduct &product) {
  archive(product.left, product.right, product.alpha, product.beta);
}

template <class Archive> void fields(Archive &archive, Groups &groups) {
  archive(groups.size, groups.localBytes);
}

template <class Archive> void fields(Archive &archive, Variant &variant) {
  archive(variant.kind, variant.depth, variant.preconditions, variant.pieces);
}

template <class Archive> void fields(Archive &archive, Kernel &kernel) {
  archive(kernel.prelude, kernel.pieces, kernel.variants, kernel.nodes, kernel.regions,
          kernel.arrays, kernel.accesses, kernel.extents, kernel.results, kernel.parameters,
          kernel.parametersInBuffer, kernel.nest, kernel.trustedDepth, kernel.stateBytes,
          kernel.costs, kernel.mayFail, kernel.speculates, kernel.needsDoubles,
          kernel.needsLongAtomics, kernel.arithmetic, kernel.hasLockstep, kernel.crew,
          kernel.lookahead, kernel.tiled, kernel.callsMath, kernel.dividesByArgument,
          kernel.product, kernel.groups, kernel.phased, kernel.carried, kernel.notesFaults,
          kernel.links, kernel.outputs, kernel.fusedDepth, kernel.hasAtomicObjects,
          kernel.scannedBytes);
}

template <class Archive> void fields(Archive &archive, Variable &variable) {
  archive(variable.name, variable.holding, variable.type.kind, variable.type.size,
          variable.address);
}

template <class Archive> void fields(Archive &archive, Loop &loop) {
  archive(loop.name, loop.instantiation, loop.file, loop.line, loop.site, loop.instance,
          loop.objectSizes, loop.refusal, loop.origin, loop.parts, loop.variables, loop.checkData,
          loop.isSharedByTeam, loop.sizesTeams);
  if (loop.refusal.empty())
    archive(loop.kernel);
}

template <class Archive> void fields(Archive &archive, Effect::Repeat &repeat) {
  archive(repeat.stride, repeat.count);
}

template <class Archive> void fields(Archive &archive, Effect::InnerTable &table) {
  archive(table.start, table.repeats);
}

template <class Archive> void fields(Archive &archive, Effect &effect) {
  archive(effect.kind, effect.condition, effect.address, effect.bytes, effect.repeats,
          effect.object, effect.isStatic, effect.phrase, effect.position, effect.isThroughTable,
          effect.innerTables);
}

template <class Archive> void fields(Archive &archive, LateLoad &load) {
  archive(load.node, load.position);
}

template <class Archive> void fields(Archive &archive, Guard &guard) {
  archive(guard.line, guard.objectSizes, guard.nodes, guard.effects, guard.loadsCalleesMayChange,
          guard.loadsItMayChange, guard.handsOver, guard.endsResult);
}

template <class Archive> void fields(Archive &archive, GuardedFunction &function) {
  archive(function.file, function.line, function.number, function.instance, function.guards);
}

namespace {

constexpr Envelope envelope{"BUNDLE", 2};

/// The runtime keeps tables by these numbers.
void verifyNumber(Index number) {
  constexpr Index mostNumbers = 1 << 20;
  if (number >= mostNumbers)
    throw FormatError("it has more than " + std::to_string(mostNumbers) + " loops or functions");
}

Bundle parse(std::string_view contents) {
  constexpr std::size_t mostMebibytes = 256;
  if (contents.size() > mostMebibytes << 20)
    throw FormatError("it is larger than " + std::to_string(mostMebibytes) + " MiB");
  Bundle bundle;
  Reader reader(contents);
  reader(bundle.loops, bundle.functions);
  for (const GuardedFunction &function : bundle.functions) {
    verifyNumber(function.number);
    for (const Guard &guard : function.guards)
      verify(guard);
  }
  for (const Loop &loop : bundle.loops) {
    verifyNumber(loop.site);
    if (loop.refusal.empty())
      verify(loop.kernel);
    for (const Variable &variable : loop.variables)
      if (variable.address >= loop.kernel.nodes.size())
        throw FormatError("it has an invalid variable");
  }
  return bundle;
}

} // namespace

std::string write(const Bundle &bundle) {
  Writer writer;
  writer(bundle.loops, bundle.functions);
  return envelope.seal(writer.text);
}

Bundle read(std::string_view text) { return parse(envelope.open(text)); }

std::vector<Bundle> readEmbedded(std::string_view file) {
  std::vector<Bundle> bundles;
  for (std::string_view contents : envelope.findAll(file))
    bundles.push_back(parse(contents));
  return bundles;
}

} // namespace tornado::bundle
