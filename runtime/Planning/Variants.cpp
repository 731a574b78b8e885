#include "Planning/Variants.h"

#include "Planning/Spans.h"

#include <bit>

using tornado::bundle::none;

namespace tornado::runtime {
namespace {

constexpr unsigned vectorLanes = 8;

class VariantChooser {
public:
  explicit VariantChooser(Plan &plan)
      : plan(plan), footprint(plan.footprint), kernel(plan.kernel), device(plan.target.device),
        geometry(plan.geometry), depth(geometry.counts.size()), iterations(geometry.iterations()),
        forced(forcedVariant(plan)) {}

  void run() {
    const Properties &properties = plan.target.properties;
    geometry.bins.assign(kernel.arrays.size(), 0);
    if (kernel.carried == bundle::Carried::Scan)
      chooseScan();
    if (kernel.carried != bundle::Carried::Nothing)
      return;
    geometry.isCoarse ? chooseSquares() : chooseSpans();
    if (!forced &&
        (properties.scheme == Scheme::Serial || properties.local[0] || properties.threads))
      return;
    if (chooseTiles() || chooseCrew() || chooseLookahead() || chooseSweep()) {
      geometry.span = 1;
      geometry.skew = 0;
      return;
    }
    if (!forced || geometry.span == 1)
      chooseBins();
    chooseLanes();
  }

private:
  bool mayTake(VariantKind kind) const { return forced ? forced == kind : isLegal(plan, kind); }

  void chooseSpans() {
    if (mayTake(VariantKind::Spans) && (forced || gainsFromSpans(footprint, geometry)))
      shapeSpans(footprint, device.hardware, geometry);
  }

  void chooseSquares() {
    if (mayTake(VariantKind::Squares) &&
        (forced || (crossingStride(footprint, depth) && !gainsFromVectors(footprint, device))))
      shapeSquares(footprint, geometry);
  }

  void chooseScan() {
    // A long tile hides the wait for the others, and its code is unrolled.
    constexpr std::uint64_t longestSpan = 31, cyclesOfItem = 1024;
    if (geometry.isCoarse)
      return;
    // Only NVIDIA's GPUs are known to let all groups that have started go on.
    geometry.isChained = mayTake(VariantKind::ChainedScan) && (forced || device.driver.takesPtx);
    std::uint64_t ofItem = device.localMemoryBytes / groupLimit(kernel, plan.target),
                  room = ofItem - std::min<std::uint64_t>(ofItem, kernel.stateBytes + 1);
    // The second half of a tile finds its data in the cache, unless claims have pushed it out.
    bool hasClaims = std::ranges::any_of(plan.hazards.arrays, &Contention::isClaimed);
    std::uint64_t most =
        std::min({(longestSpan + 1) >> hasClaims, room / kernel.scannedBytes,
                  cyclesOfItem * iterations / std::uint64_t(std::max(footprint.work, 1.0)),
                  forced ? UINT64_MAX : iterations / itemsToFill()});
    geometry.span = unsigned(std::bit_floor(std::max<std::uint64_t>(most, 2)) - 1);
  }

  std::uint64_t itemsToFill() const {
    return std::uint64_t(device.hardware.itemsPerUnit) * device.computeUnits;
  }

  std::uint64_t tripsOf(Index region) const {
    return footprint.trips[region] ? std::uint64_t(footprint.trips[region]->high) : UINT64_MAX;
  }

  bool chooseTiles() {
    constexpr std::uint64_t shortestSide = 16, fewestSteps = 8, mostRows = 65535 * 64;
    // Their counter has to fit an `int`.
    constexpr double mostSteps = 1 << 30;
    const bundle::TiledVariant &tiled = kernel.tiled;
    if (!plan.target.properties.mayTile ||
        !mayTake(geometry.isCoarse ? VariantKind::CoarseTiles : VariantKind::Tiles))
      return false;
    std::uint64_t rows = productOf(std::span(geometry.counts).first(tiled.rowLevels)),
                  columns = tripsOf(tiled.columns);
    double steps = 1;
    for (Index region : tiled.steps)
      steps *= double(tripsOf(region));
    if (std::min(rows, columns) < (forced ? 1 : shortestSide) ||
        steps < double(forced ? 1 : fewestSteps) || steps >= mostSteps || rows > mostRows)
      return false;

    Geometry::Tile tile;
    tile.rowCount = rows;
    tile.columnCount = columns;
    unsigned widest = tiled.carriedBytes;
    for (const bundle::TiledVariant::Input &input : tiled.inputs) {
      widest = std::max(widest, input.size);
      tile.isAlongSteps.push_back(
          input.access != none &&
          magnitude(footprint.shapes[input.access].offset.strides[input.level]) ==
              kernel.accesses[input.access].size);
    }
    if (geometry.isCoarse ? !shapeForCores(tile, widest) : !shapeForGroups(tile, widest))
      return false;
    geometry.tile = std::move(tile);
    return true;
  }

  /// A block fills twelve vector registers.
  bool shapeForCores(Geometry::Tile &tile, unsigned widest) const {
    tile.blockRows = 6;
    tile.blockColumns = (device.hasWideVectors ? 128 : 64) / std::bit_ceil(std::max(widest, 4U));
    constexpr std::uint64_t mostBlocks = 16;
    tile.rows = tile.blockRows *
                std::min(mostBlocks, divideUp(tile.rowCount,
                                              std::size_t(tile.blockRows) * device.computeUnits));
    tile.columns = tile.blockColumns * std::min(mostBlocks >> device.hasWideVectors,
                                                divideUp(tile.columnCount, tile.blockColumns));
    tile.steps = 128;
    // The tile and its inputs lie on the stack of one of the driver's threads.
    constexpr unsigned longestSide = 256;
    auto [rows, columns, steps] = plan.target.properties.tile;
    auto fit = [&](unsigned &side, std::size_t requested, unsigned unit) {
      if (requested)
        side = roundUp(std::min<std::size_t>(requested, longestSide), unit);
    };
    fit(tile.rows, rows, tile.blockRows);
    fit(tile.columns, columns, tile.blockColumns);
    fit(tile.steps, steps, 1);
    return true;
  }

  bool shapeForGroups(Geometry::Tile &tile, unsigned widest) const {
    auto tiles = [&] {
      return divideUp(tile.rowCount, tile.rows) * divideUp(tile.columnCount, tile.columns);
    };
    auto localBytes = [&] {
      std::uint64_t bytes = 0;
      for (const bundle::TiledVariant::Input &input : kernel.tiled.inputs)
        bytes += 2 * tile.steps * ((input.isColumn ? tile.columns : tile.rows) + 4) * input.size;
      return bytes;
    };
    // One load from local memory takes 16 bytes, and longer runs would meet in its banks.
    tile.run = widest <= 4 ? 4 : 2;
    tile.steps = widest <= 4 ? 16 : 8;
    tile.rows = widest <= 8 ? 128 : 64;
    tile.columns = tile.rows;
    // With wide values a unit has registers for one such tile, so the last few cost a whole round.
    constexpr std::uint64_t fewestRounds = 6;
    if (widest > 4 && tiles() < fewestRounds * device.computeUnits)
      tile.columns = 64;
    if (tiles() < device.computeUnits || localBytes() > device.localMemoryBytes)
      tile.rows = tile.columns = 64;
    auto [rows, columns, steps] = plan.target.properties.tile;
    auto fit = [](unsigned &side, std::size_t requested, std::size_t least, std::size_t most) {
      if (requested)
        side = std::bit_floor(std::clamp(requested, least, most));
    };
    fit(tile.rows, rows, 64, 256);
    fit(tile.columns, columns, 64, 256);
    fit(tile.steps, steps, 4, 32);
    while (tile.steps > 4 && localBytes() > device.localMemoryBytes)
      tile.steps /= 2;
    bool isRequested = forced || rows || columns || steps;
    // A few tiles would leave most of the device idle.
    return localBytes() <= device.localMemoryBytes &&
           groupLimit(kernel, plan.target) == tileGroup &&
           (isRequested || tiles() * 8 >= computeUnitsOf(plan.target));
  }

  /// The mean, for bounds that come from data. Those of a sparse row reach over the whole matrix.
  std::uint64_t stepsOf(Index region) const {
    const bundle::Node &trips = kernel.nodes[kernel.regions[region].node];
    const auto &traits = footprint.model.nodes;
    if (!traits[kernel.regions[region].node].isOpaque)
      return tripsOf(region);
    bool hasOwnLength = trips.op == bundle::Op::Trips && !traits[trips.operands[0]].isOpaque &&
                        footprint.trips[region] && !isGuess(*footprint.trips[region]);
    return hasOwnLength ? std::uint64_t(footprint.trips[region]->low + tripsOf(region)) / 2
                        : tripsOf(region) / iterations;
  }

  /// Whether the inner loops read more bytes along their steps than along the nest's last loop.
  bool isContiguousInSteps() const {
    int score = 0;
    for (Index index = 0; index < kernel.accesses.size(); ++index) {
      const bundle::Access &access = kernel.accesses[index];
      const Value &offset = footprint.shapes[index].offset;
      if (footprint.model.regions[access.region].depth <= depth)
        continue;
      Wide alongSteps = magnitude(offset.strides[depth]),
           alongNest = magnitude(offset.strides[depth - 1]);
      const bundle::Array &array = kernel.arrays[access.array];
      bool isOwnRow = array.storage == bundle::Storage::Rows
                          ? footprint.model.nodes[array.base].counters >> (depth - 1) & 1
                      : offset.isAffine()
                          ? alongNest > alongSteps && alongSteps
                          : footprint.model.nodes[access.offset].counters >> (depth - 1) & 1;
      score += isOwnRow && alongSteps <= 2 * access.size ? 1
               : alongNest && alongSteps > alongNest     ? -1
                                                         : 0;
    }
    return score > 0;
  }

  bool chooseCrew() {
    const bundle::CrewVariant &variant = kernel.crew;
    std::uint64_t group = groupLimit(kernel, plan.target), steps = 0;
    for (Index region : variant.loops)
      steps = std::max(steps, stepsOf(region));

    const std::uint64_t subgroup = device.hardware.subgroupWidth;
    constexpr std::uint64_t turnsAcross = 32, fewestTurnsOfGroup = 8, narrowestAcross = 16,
                            turnsOfMember = 4;
    if (geometry.isCoarse || group < 2 * subgroup || !mayTake(VariantKind::Crews))
      return false;

    std::uint64_t wanted = divideUp(2 * itemsToFill(), iterations), crew = 1;
    if (isContiguousInSteps()) {
      crew = std::min(std::bit_floor(steps / turnsOfMember),
                      steps >= fewestTurnsOfGroup * group ? group : subgroup);
      // Without shuffles, members combine their values through a whole group's barriers.
      if (!device.driver.takesPtx)
        crew = steps >= group / 2 ? group : 1;
    } else if (variant.isRegular && !plan.mayBeUndone) {
      geometry.isAcross = true;
      crew = std::min(
          {std::bit_floor(steps / turnsAcross), std::bit_ceil(wanted), group / narrowestAcross});
    }
    if (crew <= 1 && forced) {
      geometry.isAcross = false;
      crew = device.driver.takesPtx ? subgroup : group;
    }
    geometry.crew = unsigned(std::max<std::uint64_t>(crew, 1));
    geometry.sharesSteps = geometry.crew > 1;
    // More lanes than these cost registers, and so work-items that could run at once.
    constexpr unsigned bytesUnderWay = 16;
    unsigned widest = 4;
    for (const bundle::Access &access : kernel.accesses)
      widest = std::max(widest, access.size);
    if (geometry.sharesSteps && variant.hasLanes && steps >= turnsOfMember * geometry.crew)
      geometry.lanes = (geometry.isAcross ? 2 : 1) * bytesUnderWay / widest;
    // A member that takes its steps in one round keeps in registers what it would compute again.
    constexpr unsigned mostKept = 16;
    if (geometry.lanes > 1 && variant.mayDefer && plan.demands.areDistinct &&
        steps <= mostKept * geometry.crew)
      geometry.lanes = unsigned(std::bit_floor(steps / geometry.crew));
    return geometry.sharesSteps;
  }

  /// All members repeat most of the work, which costs nothing while their subgroup would be idle.
  bool chooseLookahead() {
    constexpr std::uint64_t fewestSteps = 4;
    if (geometry.isCoarse || !mayTake(VariantKind::Lookahead))
      return false;
    std::uint64_t steps = 2, subgroup = device.hardware.subgroupWidth;
    for (Index region : kernel.lookahead.loops)
      steps = std::max(steps, std::min(stepsOf(region), subgroup));
    if (!forced && (!geometry.hasLongIterations || steps < fewestSteps ||
                    iterations > subgroupsSideBySide(device.hardware, computeUnitsOf(plan.target))))
      return false;
    geometry.looksAhead = true;
    // PoCL fails at barriers that stand under conditions.
    geometry.crew = device.isHostProcessor
                        ? 1
                        : unsigned(std::min<std::uint64_t>(std::bit_ceil(steps),
                                                           groupLimit(kernel, plan.target)));
    return true;
  }

  /// A CPU's vectors go along the inner loops, if that is how their elements lie.
  bool chooseSweep() {
    constexpr std::uint64_t fewestSteps = 4 * vectorLanes;
    const bundle::CrewVariant &variant = kernel.crew;
    auto gains = [&] {
      return device.kind == DeviceKind::Cpu && isContiguousInSteps() && denseAlong(depth) &&
             std::ranges::any_of(variant.loops,
                                 [&](Index region) { return stepsOf(region) >= fewestSteps; });
    };
    if (!geometry.isCoarse || !mayTake(VariantKind::Sweep) || !(forced || gains()))
      return false;
    geometry.sharesSteps = true;
    geometry.lanes = vectorLanes;
    geometry.dense = denseAlong(depth);
    geometry.cacheHints = findCacheHints(footprint, device, depth);
    return true;
  }

  /// A bit for each access that goes from one element to the next along a loop, and is not checked.
  std::uint64_t denseAlong(unsigned level) const {
    std::uint64_t dense = 0;
    for (Index index = 0;
         index < std::min<std::size_t>(kernel.accesses.size(), bundle::accessesInMask); ++index) {
      const bundle::Access &access = kernel.accesses[index];
      const Value &offset = footprint.shapes[index].offset;
      Contention contention = plan.hazards.arrays[access.array];
      if (offset.isAffine() && offset.strides[level] == access.size && !contention.isAtomic &&
          !contention.isClaimed && !footprint.arrays[access.array].needsCheck)
        dense |= std::uint64_t(1) << index;
    }
    return dense;
  }

  /// The offsets that an array's bins would cover. Rows need to keep their distances for that.
  std::optional<Range> binnedOffsets(const bundle::Access &access) const {
    const Plan::Array &array = plan.arrays[access.array];
    const ArrayUse &use = footprint.arrays[access.array];
    if (kernel.arrays[access.array].storage != bundle::Storage::Rows)
      return Range{array.low, array.high};
    if (plan.demands.needsPool || std::ranges::any_of(use.rows, [&](const auto &row) {
          return (row.first | row.second.bytes.begin) % access.size != 0;
        }))
      return std::nullopt;
    return Range{0, sizeOf(extentOf(use))};
  }

  void chooseBins() {
    constexpr std::uint64_t updatesPerBin = 64;
    // A group's states take at most half. The bins of rows include the gaps between them.
    const std::uint64_t whole =
        device.localMemoryBytes / 4 * 3 -
        std::min<std::uint64_t>(groupLimit(kernel, plan.target) * kernel.stateBytes,
                                device.localMemoryBytes / 2);
    std::uint64_t room = whole;
    // A subscript times the number of banks has to fit an `int`.
    constexpr std::int64_t nearBase = 1 << 24;
    bool isNearBase = true;
    for (const bundle::Access &access : kernel.accesses) {
      if (!kernel.arrays[access.array].mayHaveBins || !plan.hazards.arrays[access.array].isAtomic ||
          plan.arrays[access.array].hasPartialSums || geometry.bins[access.array] ||
          (geometry.isCoarse && device.kind != DeviceKind::Cpu))
        continue;
      std::optional<Range> offsets = binnedOffsets(access);
      if (!offsets)
        continue;
      std::uint64_t bytes = offsets->high - offsets->low, count = bytes / access.size;
      if (bytes > room || footprint.work < double(count * updatesPerBin * kernel.costs[1]))
        continue;
      geometry.bins[access.array] = unsigned(count);
      geometry.span = 1;
      geometry.skew = 0;
      room -= bytes;
      isNearBase &= std::max(-offsets->low, offsets->high) <= nearBase;
    }
    // The states of a group lie in local memory too.
    std::uint64_t spare = device.localMemoryBytes / (kernel.stateBytes ? 4 : 1);
    if (std::uint64_t used = whole - room; used && isNearBase && !geometry.isCoarse)
      geometry.banks = std::bit_floor(std::clamp<std::uint64_t>(
          std::min({bytesForBanks, spare, iterations / updatesPerBin}) / used, 1,
          device.hardware.localBanks));
  }

  void chooseLanes() {
    constexpr unsigned mostLaneState = 64;
    if (!mayTake(geometry.isCoarse ? VariantKind::CoarseLanes : VariantKind::Lanes) ||
        (!forced && kernel.stateBytes > mostLaneState))
      return;
    geometry.isCoarse ? chooseLanesForCores() : chooseLanesForGroups();
  }

  /// Whether an iteration that runs twice leaves the same memory.
  bool mayRepeatIterations() const {
    return plan.demands.areDistinct &&
           std::ranges::none_of(kernel.accesses, [&](const bundle::Access &access) {
             Contention contention = plan.hazards.arrays[access.array];
             return footprint.arrays[access.array].isWritten &&
                    (access.reads() || contention.isAtomic || contention.isClaimed);
           });
  }

  void chooseLanesForCores() {
    constexpr unsigned severalVectors = 32;
    bool gains = device.kind == DeviceKind::Cpu && geometry.counts.back() >= vectorLanes &&
                 (gainsFromVectors(footprint, device) ||
                  std::ranges::any_of(geometry.bins, std::identity()));
    if (!forced && !gains)
      return;
    geometry.dense = denseAlong(depth - 1);
    geometry.cacheHints = findCacheHints(footprint, device, depth - 1);
    geometry.overlaps = depth > 1 && mayRepeatIterations();
    // Several sums hide each other's latency, and use more of each row that an inner loop visits.
    bool isInInnerLoop = false;
    for (Index index = 0;
         index < std::min<std::size_t>(kernel.accesses.size(), bundle::accessesInMask); ++index)
      isInInnerLoop |= (geometry.dense >> index & 1) &&
                       footprint.model.regions[kernel.accesses[index].region].depth > depth;
    geometry.lanes = isInInnerLoop && !kernel.callsMath && !kernel.stateBytes &&
                             geometry.counts.back() >= 16 * severalVectors
                         ? severalVectors
                         : vectorLanes;
  }

  void chooseLanesForGroups() {
    constexpr unsigned bytesUnderWay = 16, cheapIteration = 60;
    unsigned widest = 1;
    for (const bundle::Access &access : kernel.accesses)
      widest = std::max(widest, geometry.bins[access.array] ? 0 : access.size);
    bool gains = !footprint.model.hasInnerLoops && kernel.costs[1] <= cheapIteration &&
                 iterations >= itemsToFill() * bytesUnderWay / std::max(widest, 2U);
    if (!forced && !gains)
      return;
    if (widest <= 2)
      geometry.dense = denseAlong(0);
    // Its bins leave a unit few work-items, which cannot have enough loads under way.
    if (geometry.banks > 1 && device.driver.takesPtx)
      geometry.cacheHints.prefetched = geometry.dense;
    // A reduction stores nothing, so its loads alone must keep the memory busy.
    geometry.lanes =
        geometry.dense
            ? 2 * bytesUnderWay
            : std::min(vectorLanes, (kernel.stateBytes ? 2 : 1) * bytesUnderWay / widest);
  }

  Plan &plan;
  const Footprint &footprint;
  const bundle::Kernel &kernel;
  const DeviceInfo &device;
  Geometry &geometry;
  unsigned depth;
  std::uint64_t iterations;
  std::optional<VariantKind> forced;
};

} // namespace

std::optional<VariantKind> forcedVariant(const Plan &plan) {
  std::optional<VariantKind> wanted = plan.target.properties.variant;
  return wanted && isLegal(plan, *wanted) ? wanted : std::nullopt;
}

void chooseVariant(Plan &plan) { VariantChooser(plan).run(); }

VariantKind variantKindOf(const Plan &plan) {
  using enum bundle::Variant::Kind;
  const Geometry &geometry = plan.geometry;
  if (VariantKind only = plan.kernel.variants.front().kind; only == Explicit || only == Tracer)
    return only;
  if (geometry.phases)
    return geometry.phases->isStaged ? Stages : Phases;
  if (geometry.tile)
    return geometry.isCoarse ? CoarseTiles : Tiles;
  bool hasGroups = groupLimit(plan.kernel, plan.target) > 1;
  if (plan.kernel.carried == bundle::Carried::Scan)
    return geometry.isChained ? ChainedScan : hasGroups ? Scan : CoarseScan;
  if (plan.kernel.carried == bundle::Carried::Wavefront)
    return hasGroups ? Wavefront : CoarseWavefront;
  if (geometry.looksAhead)
    return Lookahead;
  if (geometry.sharesSteps)
    return geometry.isCoarse ? Sweep : Crews;
  if (geometry.lanes > 1)
    return geometry.isCoarse ? CoarseLanes : Lanes;
  if (geometry.span > 1)
    return geometry.isCoarse ? Squares : Spans;
  return geometry.isCoarse ? Coarse : Fine;
}

} // namespace tornado::runtime
