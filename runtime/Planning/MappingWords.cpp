#include "Planning/MappingWords.h"

namespace tornado::runtime {
namespace {

std::string loopsInWords(std::size_t depth) {
  return depth == 1 ? "the loop" : "the outer " + std::to_string(depth) + " loops";
}

const char *fencesInWords(const LoopMapping &loop) {
  return loop.isFencedAfter ? " between meetings" : loop.isFencedBefore ? " after a meeting" : "";
}

const char *homeInWords(const ScratchHome &home) {
  constexpr const char *spaces[] = {"in private memory", "in local memory", "in the work buffer"};
  return home.isRecomputed ? "recomputed" : spaces[int(home.space)];
}

std::string describePhases(const bundle::Kernel &kernel, const Phases &phases) {
  constexpr const char *kinds[] = {"run by all", "run by one", "", "spread", "divided"};
  std::string text =
      phases.crewBits ? "a crew of " + std::to_string(1U << phases.crewBits) : "a work-item";
  text += " for each iteration of " + loopsInWords(phases.counts.size());
  if (phases.isStaged)
    text += ", in " + std::to_string(phases.launches) + " stages";
  for (std::size_t index = phases.counts.size(); phases.crewBits && index < phases.loops.size();
       ++index) {
    const LoopMapping &loop = phases.loops[index];
    if (loop.kind != LoopMapping::Kind::Everyone)
      text += "; line " + std::to_string(kernel.phased.loops[index].line) + ' ' +
              kinds[int(loop.kind)] + fencesInWords(loop);
  }
  for (std::size_t index = 0; index < phases.scratch.size(); ++index)
    text += "; '" + kernel.phased.scratch[index].name + "' " + homeInWords(phases.scratch[index]);
  return text;
}

} // namespace

std::string describeMapping(const Plan &plan) {
  const Geometry &geometry = plan.geometry;
  std::string loops = loopsInWords(geometry.counts.size());
  if (plan.isExplicit())
    return "as its launch says";
  if (geometry.phases)
    return describePhases(plan.kernel, *geometry.phases);
  if (plan.kernel.carried == bundle::Carried::Scan)
    return geometry.isChained ? "a scan in one pass" : "a scan in two passes";
  if (plan.kernel.carried == bundle::Carried::Wavefront)
    return "a wavefront of tiles in " + std::to_string(geometry.launches) + " launches";
  if (geometry.tile)
    return "in tiles of " + std::to_string(geometry.tile->rows) + " by " +
           std::to_string(geometry.tile->columns);
  if (geometry.isCoarse)
    return "a block of iterations of " + loops + " for each work-item";
  if (geometry.sharesSteps || geometry.looksAhead)
    return "a crew of " + std::to_string(geometry.crew) + " for each iteration of " + loops +
           (geometry.looksAhead ? ", which looks ahead in inner loops" : "");
  unsigned each = geometry.span * geometry.lanes;
  return (each > 1 ? "a work-item for every " + std::to_string(each) + " iterations of "
                   : "a work-item for each iteration of ") +
         loops;
}

} // namespace tornado::runtime
