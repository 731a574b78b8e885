#include "Planning/Plan.h"

#include "Device/SharedPages.h"
#include "Planning/Registers.h"
#include "Planning/Rivals.h"
#include "Planning/Variants.h"
#include "Support/Settings.h"

#include <bit>
#include <ranges>
#include <utility>

using tornado::bundle::Storage;

namespace tornado::runtime {
namespace {

/// For all work-items' copies of arrays.
std::uint64_t privateBudget(const DeviceInfo &device) { return device.maxBufferBytes / 4; }
/// Those that are cleared and merged cost time too, which only a long loop does not notice.
std::size_t mergedBudget(const Footprint &footprint, const DeviceInfo &device) {
  constexpr double always = 64 << 20, cyclesPerByte = 16;
  return std::size_t(
      std::max(always, std::min(footprint.work / cyclesPerByte, double(privateBudget(device)))));
}

/// The part of its elastic arrays that each work-item gets. Making their buffer takes time too, so
/// a short run has a small one.
double elasticShare(const Footprint &footprint, const Geometry &geometry,
                    const DeviceInfo &device) {
  constexpr double always = 512 << 10, cyclesPerByte = 256;
  double wanted = 0;
  for (Index index = 0; index < footprint.arrays.size(); ++index)
    if (footprint.model.kernel.arrays[index].isElastic)
      wanted += double(sizeOf(footprint.arrays[index].bytes)) * double(geometry.iterations());
  double budget =
      std::min(std::max(always, footprint.work / cyclesPerByte), double(privateBudget(device)));
  return wanted > budget ? budget / wanted : 1;
}

constexpr std::size_t fewestPartialSums = 256;

/// Whether a second run would not find the data that the first did.
bool changesItsInputs(const Footprint &footprint, bool countsAccumulators = true) {
  std::vector<ByteRange> read, written;
  auto add = [&](Index index, ByteRange bytes) {
    const bundle::Access &access = footprint.model.kernel.accesses[index];
    if (access.reads() && access.kind != bundle::Access::Kind::Reread &&
        (countsAccumulators || access.kind != bundle::Access::Kind::Accumulate))
      read.push_back(bytes);
    if (access.writes())
      written.push_back(bytes);
  };
  for (Index index = 0; index < footprint.shapes.size(); ++index)
    add(index, footprint.shapes[index].bytes);
  for (const RowUse &row : footprint.rows)
    add(row.access, row.bytes);
  IntervalSet inputs(std::move(read));
  return std::ranges::any_of(written, [&](ByteRange bytes) { return inputs.meets(bytes); });
}

bool mayMeetHugeTerms(const bundle::Kernel &kernel, const Hazards &hazards) {
  return std::ranges::count(kernel.parameters, bundle::Parameter::Kind::Ticket,
                            &bundle::Parameter::kind) &&
         std::ranges::any_of(hazards.arrays, &Contention::isAtomic);
}

/// A phased kernel has a proof for its scratch arrays, which others check as they go.
bool hasChecks(const Footprint &footprint, const Hazards &hazards, bool isPhased) {
  const bundle::Kernel &kernel = footprint.model.kernel;
  bool mayFail =
      kernel.mayFail || kernel.notesFaults || (footprint.slice && footprint.slice->mayBeUndone);
  for (Index index = 0; index < kernel.arrays.size(); ++index)
    if (!isPhased || kernel.arrays[index].storage < Storage::Private)
      mayFail |= footprint.arrays[index].needsCheck || hazards.arrays[index].isClaimed ||
                 kernel.arrays[index].storage == Storage::Scratch;
  for (const bundle::Parameter &parameter : kernel.parameters)
    if (parameter.kind == bundle::Parameter::Kind::IsShared)
      mayFail |= hazards.arrays[parameter.index].isAtomic;
    else if (parameter.kind == bundle::Parameter::Kind::Verdict && parameter.index == 0)
      mayFail |= changesItsInputs(footprint);
  return mayFail;
}

/// Whether all buffers begin on a vector's boundary. Only residency sees to that, and a trace has a
/// pool of its own.
bool keepsAlignment(const Plan &plan) {
  return !plan.footprint.slice && !plan.demands.needsPool &&
         variantKindOf(plan) != VariantKind::Tracer &&
         std::ranges::none_of(plan.demands.segments, &Segment::isInPlace);
}

/// Whether an array of records begins on such a boundary too.
bool isAligned(const Plan &plan, Index array) {
  return plan.kernel.arrays[array].hasRecords && keepsAlignment(plan) &&
         plan.footprint.arrays[array].base % bundle::vectorBytes == 0;
}

/// A bit for each access that needs no check, although its array does.
std::vector<std::uint64_t> provedAccesses(const Footprint &footprint) {
  const std::vector<bundle::Access> &accesses = footprint.model.kernel.accesses;
  std::vector<std::uint64_t> words(divideUp(accesses.size(), bundle::accessesInMask));
  for (Index index = 0; index < accesses.size(); ++index)
    if (footprint.shapes[index].isProved && footprint.arrays[accesses[index].array].needsCheck)
      words[index / bundle::accessesInMask] |= std::uint64_t(1) << index % bundle::accessesInMask;
  return words;
}

Demands::Options optionsFor(const Plan &plan) {
  // They rewrite the whole word, of which the rest may not be the loop's.
  bool hasNarrowAtomics =
      std::ranges::any_of(plan.kernel.accesses, [&](const bundle::Access &access) {
        return access.size < 4 && (access.kind == bundle::Access::Kind::Atomic ||
                                   plan.hazards.arrays[access.array].isAtomic);
      });
  // A library's vector loads need more alignment than the host's arrays have.
  bool inPlace =
      (worksInPlace(plan.target.device) || gpuSharesPages(plan.target.device)) &&
      (plan.kernel.product.left == bundle::none || plan.target.properties.library != Switch::On);
  const std::optional<Slice> &slice = plan.footprint.slice;
  inPlace &= !slice || slice->mayWorkInPlace;
  return {inPlace, inPlace && !plan.mayBeUndone && !hasNarrowAtomics,
          slice ? UINT64_MAX : plan.target.device.maxBufferBytes};
}

} // namespace

bool worksInPlace(const DeviceInfo &device) {
  return device.isHostProcessor && settings().zeroCopy;
}

Plan::Plan(Footprint found, Evaluator &evaluator, const Target &target)
    : footprint(std::move(found)), kernel(footprint.model.kernel), target(target),
      hazards(findHazards(footprint, evaluator, usefulDepth(footprint, target))),
      geometry(isExplicit() ? givenGeometry(footprint, evaluator, target.device)
                            : chooseGeometry(footprint, hazards.depth, target)),
      arrays(kernel.arrays.size()),
      replaysHugeTerms(mayMeetHugeTerms(kernel, hazards) &&
                       !changesItsInputs(footprint, /*countsAccumulators=*/false)),
      mayBeUndone(mayGiveUp()), demands(footprint, optionsFor(*this)) {
  const DeviceInfo &info = target.device;
  if ((kernel.needsDoubles && !info.hasDoubles) ||
      (kernel.needsLongAtomics && !info.hasLongAtomics))
    throw Fallback(Fallback::Kind::Surprising,
                   info.name + " lacks " + (info.hasDoubles ? "64-bit atomics" : "doubles") +
                       " [tornado-device]");
  refuseRivalProcesses(footprint, evaluator);
  planCopies();
  if (isExplicit())
    return;
  if (kernel.carried == bundle::Carried::Scan && !isLegal(*this, variantKindOf(*this)))
    throw Fallback(Fallback::Kind::Surprising,
                   "it is a scan, and writes an array that overlaps another [tornado-overlap]");
  chooseVariant(*this);
  choosePhases(evaluator);
  chooseGrid(geometry, kernel, target, groupLimit(kernel, target), mostItems);
}

Plan::Plan(Footprint found, unsigned depth, const Target &target)
    : footprint(std::move(found)), kernel(footprint.model.kernel), target(target),
      hazards{depth, std::vector<Contention>(kernel.arrays.size(), {.isAtomic = true})},
      geometry(chooseGeometry(footprint, depth, target)), arrays(kernel.arrays.size()),
      mayBeUndone(true), demands(footprint, {.largestBuffer = target.device.maxBufferBytes}) {
  demands.areDistinct = false;
  geometry.bins.resize(arrays.size());
  planCopies();
  chooseGrid(geometry, kernel, target, groupLimit(kernel, target), mostItems);
}

bool Plan::mayGiveUp() const {
  return hasChecks(footprint, hazards, geometry.phases.has_value()) ||
         (mayMeetHugeTerms(kernel, hazards) && !replaysHugeTerms);
}

void Plan::choosePhases(Evaluator &evaluator) {
  const Properties &properties = target.properties;
  std::optional<VariantKind> forced = forcedVariant(*this);
  Demand demand = forced == VariantKind::Phases   ? Demand::Phases
                  : forced == VariantKind::Stages ? Demand::Stages
                                                  : Demand::Speed;
  std::size_t group = groupLimit(kernel, target);
  // Crews that lie across the iterations are small, and a few of those leave even one unit idle.
  bool hasGoodCrews = geometry.sharesSteps &&
                      (!geometry.isAcross || geometry.iterations() * geometry.crew >= group);
  if (demand == Demand::Speed &&
      (forced || geometry.isCoarse || geometry.tile || hasGoodCrews || properties.local[0] ||
       properties.threads || !isLegal(*this, VariantKind::Phases)))
    return;
  // Each work-item has its state there, and a place for a value that its crew combines.
  std::uint64_t taken = group * (kernel.stateBytes + 2 * sizeof(std::int64_t)),
                localBytes = target.device.localMemoryBytes;
  std::optional<Phases> phases =
      mapLoopTree(footprint, evaluator, hazards,
                  {computeUnitsOf(target), group, localBytes - std::min(localBytes, taken),
                   privateBudget(target.device), mostItems, target.device.hardware},
                  demand, target.precedent);
  if (!phases)
    return;
  Geometry phased;
  phased.counts = phases->counts;
  phased.crew = phases->hasBarriers() ? 1U << phases->crewBits : 1;
  phased.launches = phases->launches;
  phased.bins.assign(arrays.size(), 0);
  phased.hasNarrowOffsets = geometry.hasNarrowOffsets;
  phased.hasNarrowCounters = geometry.hasNarrowCounters && phases->hasNarrowCounters;
  bool needsLess = false;
  for (std::size_t index = 0; index < phases->scratch.size(); ++index)
    if (Index array = kernel.phased.scratch[index].array;
        array != bundle::none && !phases->scratch[index].isKept) {
      footprint.forget(array);
      needsLess = true;
    }
  phased.phases = std::move(phases);
  geometry = std::move(phased);
  needsLess |= std::exchange(mayBeUndone, mayGiveUp()) != mayGiveUp();
  if (needsLess)
    demands = Demands(footprint, optionsFor(*this));
}

void Plan::limitGroup(std::size_t most) {
  if (geometry.phases && geometry.phases->hasBarriers())
    throw Fallback(Fallback::Kind::Surprising,
                   target.device.name + " has too few registers for its crews [tornado-device]");
  geometry.tile.reset();
  if (geometry.sharesSteps || geometry.looksAhead)
    geometry.crew = geometry.lanes = 1;
  geometry.sharesSteps = geometry.looksAhead = false;
  chooseGrid(geometry, kernel, target, std::bit_floor(most), mostItems);
}

bool Plan::finishesItself() const {
  bool hasFence =
      target.device.driver.takesPtx || (target.device.isHostProcessor && geometry.isCoarse);
  return hasFence && !footprint.slice &&
         std::ranges::count(kernel.parameters, bundle::Parameter::Kind::Arrivals,
                            &bundle::Parameter::kind);
}

std::size_t Plan::largestGroup() const {
  // A scan's tiles are laid out for the very size.
  return kernel.carried == bundle::Carried::Scan ? geometry.groupSize()
                                                 : groupLimit(kernel, target);
}

bool Plan::hasCopies(Index array) const {
  return !geometry.phases &&
         (kernel.arrays[array].storage >= Storage::Private || arrays[array].hasPartialSums);
}

std::size_t Plan::copySize(Index array) const {
  std::size_t size = arrays[array].sideSize;
  return kernel.arrays[array].storage == Storage::Scratch
             ? size + size / kernel.arrays[array].granule * 4
             : size;
}

void Plan::planCopies() {
  double share = elasticShare(footprint, geometry, target.device);
  for (Index index = 0; index < arrays.size(); ++index) {
    const ArrayUse &use = footprint.arrays[index];
    Array &array = arrays[index];
    Contention &contention = hazards.arrays[index];
    contention.isAtomic &= !contention.isClaimed;
    if (!isEmpty(use.bytes)) {
      array.low = std::int64_t(use.bytes.begin - use.base);
      array.high = std::int64_t(use.bytes.end - use.base);
    }
    if (kernel.arrays[index].isElastic)
      array.high = std::int64_t(double(array.high) * share) & -64;
    array.sideSize = roundUp(array.high - (array.low & -8), 64);
    array.hasPartialSums =
        kernel.arrays[index].wantsPartialSums && contention.isAtomic &&
        array.sideSize * fewestPartialSums <= mergedBudget(footprint, target.device);
    if (hasCopies(index) && array.sideSize) {
      std::size_t budget = kernel.arrays[index].storage == Storage::Private
                               ? privateBudget(target.device)
                               : mergedBudget(footprint, target.device);
      mostItems = std::min(mostItems, std::max<std::size_t>(1, budget / copySize(index)));
    }
    Wide iterations = 1;
    for (std::uint64_t count : geometry.counts)
      iterations *= count;
    if ((contention.isClaimed || kernel.arrays[index].storage == Storage::Scratch) &&
        iterations >= UINT32_MAX)
      throw Fallback(Fallback::Kind::Surprising,
                     "it has too many iterations to tell which one wrote '" +
                         kernel.arrays[index].name + "' [tornado-too-large]");
  }
}

Index Plan::variant() const {
  const bundle::Variant *found = findVariant(kernel, variantKindOf(*this), hazards.depth);
  if (!found)
    throw Fallback(Fallback::Kind::Surprising,
                   "its bundle lacks the variant that it needs [tornado-internal-fault]");
  return Index(found - kernel.variants.data());
}

std::string Plan::buildOptions(const std::string &fixedValues) const {
  std::string text = "-cl-std=CL1.2 -w";
  if (kernel.arithmetic == bundle::Arithmetic::Fast)
    text += " -cl-mad-enable -cl-no-signed-zeros";
  else if (target.device.hasExactDivision)
    text += " -cl-fp32-correctly-rounded-divide-sqrt";
  if (unsigned registers = target.device.driver.takesPtx ? registersToOffer(*this) : 0)
    text += " -cl-nv-maxrregcount=" + std::to_string(registers);
  auto define = [&](const std::string &name, std::size_t value) {
    text += " -D" + name + '=' + std::to_string(value);
  };
  define("DEPTH", geometry.counts.size());
  define("SLICED", footprint.slice.has_value());
  define("COARSE", geometry.isCoarse);
  define("COVERED", geometry.coveredAxes);
  define("SPAN", geometry.span);
  define("PATCH", geometry.patch);
  define("SKEW", geometry.skew);
  define("LANES", geometry.lanes);
  if (geometry.lanes > 1)
    define("LANE_STRIDE", geometry.isCoarse || geometry.dense ? 1 : geometry.grid.groupSize[0]);
  define("CREW", geometry.crew);
  define("ACROSS", geometry.isAcross);
  if (kernel.crew.mayDefer)
    define("DEFERS", demands.areDistinct && !geometry.isCoarse);
  if (geometry.phases) {
    text += definitionsFor(*geometry.phases, keepsAlignment(*this));
    define("RESUMES",
           geometry.phases->isStaged || (geometry.phases->meets && target.device.isHostProcessor));
  }
  if (const auto &tile = geometry.tile) {
    define("TILE_ROWS", tile->rows);
    define("TILE_COLUMNS", tile->columns);
    define("TILE_STEPS", tile->steps);
    define("TILE_RUN", tile->run);
    define("BLOCK_ROWS", tile->blockRows);
    define("BLOCK_COLUMNS", tile->blockColumns);
    define("WIDE_VECTORS", target.device.hasWideVectors);
    define("VECTOR_POPCOUNT", target.device.hasVectorPopcount);
    for (std::size_t input = 0; input < tile->isAlongSteps.size(); ++input)
      define("ALONG_" + std::to_string(input), tile->isAlongSteps[input]);
  }
  auto defineMask = [&](const std::string &name, std::uint64_t bits) {
    define(name, bits);
    text += "UL";
  };
  for (auto [number, bits] = std::pair(0U, provedAccesses(footprint)); std::uint64_t word : bits)
    defineMask("PROVED_" + std::to_string(number++), word);
  defineMask("DENSE", geometry.dense);
  defineMask("PREFETCHED", geometry.cacheHints.prefetched);
  defineMask("BYPASSING", geometry.cacheHints.bypassing);
  define("OVERLAPS", geometry.overlaps);
  define("BANKS", geometry.banks);
  define("ALIGNED", std::ranges::any_of(std::views::iota(Index(0), Index(arrays.size())),
                                        [&](Index array) { return isAligned(*this, array); }));
  text += " -DFIXED_VALUES=" + fixedValues;
  define("GROUP", largestGroup());
  for (unsigned axis = 0; isExplicit() && axis < geometry.axes.size(); ++axis)
    define("GROUP_" + std::to_string(axis), geometry.grid.groupSize[axis]);
  define("NVIDIA", target.device.driver.takesPtx);
  define("FINISHES", finishesItself());
  // `restrict` would let a compiler keep an element in a register across a barrier.
  bool hasBarriers = (geometry.phases && geometry.phases->hasBarriers()) || geometry.looksAhead ||
                     kernel.carried == bundle::Carried::Wavefront;
  text += demands.areDistinct ? " -DRESTRICT=restrict" : " -DRESTRICT=";
  text += hasBarriers ? " -DRESTRICT_WRITTEN=" : " -DRESTRICT_WRITTEN=RESTRICT";
  text += geometry.hasNarrowCounters ? " -Dcounter_t=int" : " -Dcounter_t=long";
  text += geometry.hasNarrowOffsets ? " -Doffset_t=int" : " -Doffset_t=long";
  for (unsigned level = 0; level < geometry.axes.size(); ++level)
    define("AXIS_" + std::to_string(level), geometry.axes[level]);
  for (Index index = 0; index < arrays.size(); ++index) {
    std::string number = std::to_string(index);
    define("CHECK_" + number, footprint.arrays[index].needsCheck);
    if (kernel.arrays[index].mayBeContended) {
      define("ATOMIC_" + number, hazards.arrays[index].isAtomic);
      define("CLAIM_" + number, hazards.arrays[index].isClaimed);
    }
    if (kernel.arrays[index].mayHaveBins)
      define("BINS_" + number, geometry.bins[index]);
    if (kernel.arrays[index].hasRecords)
      define("ALIGNMENT_" + number, isAligned(*this, index) ? bundle::vectorBytes : 1);
    if (kernel.arrays[index].wantsPartialSums)
      define("PARTIAL_" + number, arrays[index].hasPartialSums);
  }
  return target.properties.buildOptions.empty() ? text
                                                : text + ' ' + target.properties.buildOptions;
}

} // namespace tornado::runtime
