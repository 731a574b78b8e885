#include "Planning/Geometry.h"

#include "Planning/Spans.h"

#include <bit>
#include <numeric>

namespace tornado::runtime {
namespace {

constexpr unsigned noAxis = 3;
/// A counter plus a stride, or a subscript plus a small constant, must still fit an `int`.
constexpr Wide narrowLimit = Wide(1) << 30;
constexpr std::size_t usualGroup = 256, mostOuterGroups = 65535;

/// How many groups of the usual size the device holds at once, if each takes so much local memory.
/// More would only add partial results.
std::size_t groupsAtOnce(const Target &target, std::size_t localBytes = 0) {
  // A driver keeps some for itself in each group.
  constexpr std::size_t reservedBytes = 1024;
  const Hardware &hardware = target.device.hardware;
  auto inAllUnits = [&](std::size_t ofUnit, std::size_t ofGroup) {
    return ofUnit >= ofGroup ? computeUnitsOf(target) * (ofUnit / ofGroup)
                             : divideUp(computeUnitsOf(target) * ofUnit, ofGroup);
  };
  std::size_t byItems = inAllUnits(2 * std::size_t(hardware.itemsPerUnit), usualGroup),
              byMemory = inAllUnits(hardware.localBytesPerUnit, localBytes + reservedBytes);
  // A unit's registers may hold only half as many. Those beyond would then run nearly alone.
  return byMemory >= byItems ? byItems : std::min(byMemory, divideUp(byItems, 2));
}

bool hasLocalSize(const Target &target) { return target.properties.local[0] != 0; }

Scheme schemeOf(const Target &target) {
  const Properties &properties = target.properties;
  return !properties.variant                     ? properties.scheme
         : bundle::isCoarse(*properties.variant) ? Scheme::Coarse
                                                 : Scheme::Fine;
}

bool wantsCoarse(const Target &target) {
  Scheme scheme = schemeOf(target);
  return scheme == Scheme::Automatic
             ? target.device.kind == DeviceKind::Cpu && !hasLocalSize(target)
             : scheme != Scheme::Fine;
}

std::size_t blocksFor(const Target &target) {
  constexpr std::size_t blocksPerCore = 8, blocksPerGpuUnit = 256;
  if (schemeOf(target) == Scheme::Serial)
    return 1;
  if (target.properties.threads)
    return target.properties.threads;
  return target.device.computeUnits *
         (target.device.kind == DeviceKind::Cpu ? blocksPerCore : blocksPerGpuUnit);
}

/// How well neighbouring work-items along a loop would use the lines of memory that they fetch.
double contiguity(const Footprint &footprint, unsigned level) {
  double score = 0;
  for (Index index = 0; index < footprint.shapes.size(); ++index) {
    const bundle::Access &access = footprint.model.kernel.accesses[index];
    if (Wide stride = magnitude(footprint.shapes[index].offset.strides[level]))
      score += (access.writes() ? 1.5 : 1) * std::min(1.0, access.size / double(stride));
  }
  return score;
}

std::vector<unsigned> chooseAxes(const Footprint &footprint,
                                 const std::vector<std::uint64_t> &counts) {
  std::vector<unsigned> levels(counts.size()), axes(counts.size(), noAxis);
  std::iota(levels.rbegin(), levels.rend(), 0);
  auto first = std::ranges::max_element(
      levels, {}, [&](unsigned level) { return contiguity(footprint, level); });
  std::rotate(levels.begin(), first, first + 1);
  // The shortest loops run within each work-item.
  while (levels.size() > noAxis)
    levels.erase(std::min_element(levels.begin() + 1, levels.end(),
                                  [&](unsigned a, unsigned b) { return counts[a] < counts[b]; }));
  for (unsigned axis = 0; axis < levels.size(); ++axis)
    axes[levels[axis]] = axis;
  return axes;
}

std::array<std::size_t, 3> chooseGroup(const Geometry &geometry,
                                       const std::array<std::uint64_t, 3> &counts,
                                       const DeviceInfo &device, std::size_t room) {
  // A few rows in a group share the lines that a stencil reads.
  const std::size_t rowsInGroup = geometry.isCrossed  ? 32
                                  : geometry.span > 1 ? 1
                                                      : 2,
                    deepestGroup = 64;
  std::array<std::size_t, 3> size{};
  room = std::bit_floor(room);
  for (unsigned axis = 0; axis < noAxis; ++axis) {
    std::size_t most = axis == 0 && counts[1] > 1 ? std::max<std::size_t>(1, room / rowsInGroup)
                       : axis == 2                ? std::min(room, deepestGroup)
                                                  : room;
    room /= size[axis] =
        std::min({most, std::bit_ceil(counts[axis]), std::bit_floor(device.maxGroupSides[axis])});
  }
  return size;
}

/// The size that `local` asks for, as far as the kernel can have it.
std::array<std::size_t, 3> requestedGroup(const Geometry &geometry, const bundle::Kernel &kernel,
                                          const Target &target, std::size_t room) {
  std::array<std::size_t, 3> size = target.properties.local;
  for (unsigned axis = 0; axis < noAxis; ++axis) {
    std::size_t most = std::min(room, target.device.maxGroupSides[axis]);
    size[axis] = axis < geometry.axes.size() ? std::clamp<std::size_t>(size[axis], 1, most) : 1;
    // Partial results are combined in pairs.
    if (kernel.stateBytes)
      size[axis] = std::bit_floor(size[axis]);
    room /= size[axis];
  }
  return size;
}

void chooseWidths(const Footprint &footprint, Geometry &geometry) {
  const bundle::Kernel &kernel = footprint.model.kernel;
  // Loops whose bounds come from data keep the source's own counters.
  geometry.hasNarrowCounters = !footprint.slice || footprint.slice->loopTrips < narrowLimit;
  for (Index index = 1; index < kernel.regions.size(); ++index)
    if (kernel.regions[index].kind == bundle::Region::Kind::Loop)
      geometry.hasNarrowCounters &=
          footprint.trips[index] && footprint.trips[index]->high < narrowLimit;

  geometry.hasNarrowOffsets = !geometry.isCoarse && footprint.rows.empty();
  for (const bundle::Access &access : kernel.accesses)
    if (const ArrayUse &use = footprint.arrays[access.array]; !isEmpty(use.bytes))
      geometry.hasNarrowOffsets &= std::max(magnitude(Wide(use.bytes.begin) - use.base),
                                            magnitude(Wide(use.bytes.end) - use.base)) /
                                       access.size <=
                                   narrowLimit;
}

} // namespace

bool posesAsGpu(const Target &target) {
  return target.device.kind == DeviceKind::Cpu && schemeOf(target) == Scheme::Fine;
}

unsigned computeUnitsOf(const Target &target) {
  constexpr unsigned unitsOfLargeGpu = 128;
  return posesAsGpu(target) ? unitsOfLargeGpu : target.device.computeUnits;
}

bool hasLoopsWithinNest(const LoopModel &model) {
  return std::ranges::any_of(
      model.regions, [&](const auto &region) { return region.depth > model.kernel.nest.size(); });
}

bool gainsFromVectors(const Footprint &footprint, const DeviceInfo &device) {
  const bundle::Kernel &kernel = footprint.model.kernel;
  // Eight narrower elements make a shorter vector than the compiler's own.
  auto isWide = [](const bundle::Access &access) { return access.size >= 4; };
  auto cacheHints = [&] {
    return std::ranges::all_of(kernel.accesses, isWide) &&
           !crossingStride(footprint, kernel.nest.size()) &&
           findCacheHints(footprint, device, kernel.nest.size() - 1);
  };
  // A compiler vectorises the others by itself.
  return kernel.crew.hasLanes ||
         (kernel.hasLockstep && (kernel.callsMath || kernel.stateBytes ||
                                 hasLoopsWithinNest(footprint.model) || cacheHints()));
}

unsigned usefulDepth(const Footprint &footprint, const Target &target) {
  const bundle::Kernel &kernel = footprint.model.kernel;
  unsigned depth = 0;
  for (Wide items = 1; depth < kernel.nest.size(); ++depth) {
    std::optional<Range> trips = footprint.trips[kernel.nest[depth]];
    if (!trips || trips->high == 0 || items * trips->high >= Wide(1) << 62 ||
        (depth >= kernel.tiled.rowLevels && wantsCoarse(target) && !target.properties.variant &&
         !gainsFromVectors(footprint, target.device) &&
         !crossingStride(footprint, kernel.nest.size()) && items >= blocksFor(target)))
      break;
    items *= trips->high;
  }
  return depth;
}

std::size_t groupLimit(const bundle::Kernel &kernel, const Target &target) {
  auto [x, y, z] = target.properties.local;
  std::size_t preferred = hasLocalSize(target) ? std::bit_ceil(x * y * z) : usualGroup;
  std::size_t fitting = target.device.localMemoryBytes / 2 / std::max(kernel.stateBytes, 1U);
  return wantsCoarse(target) ? 1
                             : std::bit_floor(std::max<std::size_t>(
                                   1, std::min({preferred, target.device.maxGroupSize, fitting})));
}

Geometry chooseGeometry(const Footprint &footprint, unsigned depth, const Target &target) {
  const bundle::Kernel &kernel = footprint.model.kernel;
  Geometry geometry;
  geometry.isCoarse = wantsCoarse(target);
  for (Index region : std::span(kernel.nest).first(depth))
    geometry.counts.push_back(std::uint64_t(footprint.trips[region]->high));
  geometry.axes = geometry.isCoarse ? std::vector<unsigned>(depth, noAxis)
                                    : chooseAxes(footprint, geometry.counts);

  if (kernel.carried == bundle::Carried::Wavefront) {
    // Longer sides make fewer launches, and leave each of them fewer tiles.
    geometry.span = 64;
    geometry.launches = divideUp(geometry.counts[0], geometry.span) +
                        divideUp(geometry.counts[1], geometry.span) - 1;
    chooseWidths(footprint, geometry);
    return geometry;
  }
  constexpr double longIteration = 1e4;
  geometry.hasLongIterations = footprint.work >= longIteration * double(geometry.iterations());
  chooseWidths(footprint, geometry);
  return geometry;
}

Geometry givenGeometry(const Footprint &footprint, Evaluator &evaluator, const DeviceInfo &device) {
  const bundle::Kernel &kernel = footprint.model.kernel;
  Geometry geometry;
  for (Index region : kernel.nest) {
    unsigned axis = noAxis - 1 - geometry.axes.size();
    geometry.axes.push_back(axis);
    geometry.counts.push_back(evaluator.constantOf(kernel.regions[region].node));
    geometry.grid.groupSize[axis] = evaluator.constantOf(kernel.groups.size[axis]);
    geometry.grid.groups[axis] = geometry.counts.back() / geometry.grid.groupSize[axis];
  }
  auto require = [&](std::uint64_t needed, std::uint64_t limit, const char *what) {
    if (needed > limit)
      throw Fallback(Fallback::Kind::Surprising, "its groups have " + std::to_string(needed) +
                                                     what + ", and " + device.name + " allows " +
                                                     std::to_string(limit) + " [tornado-device]");
  };
  require(geometry.groupSize(), device.maxGroupSize, " work-items");
  for (unsigned axis = 0; axis < noAxis; ++axis)
    require(geometry.grid.groupSize[axis], device.maxGroupSides[axis], " work-items in a row");
  require(kernel.groups.localBytes, device.localMemoryBytes, " bytes of local memory");
  chooseWidths(footprint, geometry);
  return geometry;
}

void chooseGrid(Geometry &geometry, const bundle::Kernel &kernel, const Target &target,
                std::size_t mostInGroup, std::size_t mostItems) {
  Grid &grid = geometry.grid;
  if (target.properties.threads)
    mostItems = std::min(mostItems, target.properties.threads);
  if (const auto &tile = geometry.tile) {
    grid = {{divideUp(tile->columnCount, tile->columns), divideUp(tile->rowCount, tile->rows), 1},
            {geometry.isCoarse ? 1 : tileGroup, 1, 1}};
    return;
  }
  if (kernel.carried == bundle::Carried::Wavefront) {
    grid = {{divideUp(std::ranges::min(geometry.counts), geometry.span), 1, 1},
            {std::min<std::size_t>(geometry.span, mostInGroup), 1, 1}};
    return;
  }
  if (kernel.carried == bundle::Carried::Scan && !geometry.isCoarse) {
    std::size_t size = std::bit_floor(std::min(mostInGroup, mostItems));
    grid = {{std::min({divideUp(geometry.counts[0], size * geometry.span), groupsAtOnce(target),
                       mostItems / size}),
             1, 1},
            {size, 1, 1}};
    return;
  }
  if (const auto &phases = geometry.phases; phases && phases->isStaged) {
    std::size_t crew = std::size_t(1) << phases->crewBits, size = std::min(crew, mostInGroup);
    grid = {{geometry.iterations() * (crew / size), 1, 1}, {size, 1, 1}};
    return;
  }
  if (const auto &phases = geometry.phases) {
    std::size_t crew = std::size_t(1) << phases->crewBits,
                size = phases->meets ? crew : mostInGroup;
    std::size_t items =
        std::min({geometry.iterations(), phases->mostCrews, std::size_t(narrowLimit) / crew}) *
        crew;
    if (kernel.stateBytes)
      items = std::min(items, roundUp(groupsAtOnce(target) * mostInGroup, crew));
    // Small groups reach more of the units.
    while (!phases->meets && size > target.device.hardware.subgroupWidth &&
           items < size * computeUnitsOf(target))
      size /= 2;
    grid = {{divideUp(items, size), 1, 1}, {size, 1, 1}};
    return;
  }
  if (geometry.looksAhead) {
    grid = {{std::min({geometry.iterations(), mostItems,
                       groupsAtOnce(target) * usualGroup / geometry.crew}),
             1, 1},
            {geometry.crew, 1, 1}};
    return;
  }
  if (geometry.crew > 1) {
    std::size_t size = groupLimit(kernel, target),
                most = kernel.stateBytes ? groupsAtOnce(target) : std::size_t(narrowLimit) / size;
    grid = {{std::min(divideUp(geometry.iterations(), size / geometry.crew), most), 1, 1},
            {size, 1, 1}};
    return;
  }
  if (geometry.isCoarse) {
    grid.groups[0] = std::min({geometry.iterations(), blocksFor(target), mostItems});
    return;
  }

  std::array<std::uint64_t, 3> counts{1, 1, 1};
  for (unsigned level = 0; level < geometry.axes.size(); ++level)
    if (geometry.axes[level] < noAxis)
      counts[geometry.axes[level]] = geometry.counts[level];
  counts[0] = divideUp(counts[0] + geometry.skew, geometry.lanes);
  counts[1] = divideUp(counts[1], geometry.span);
  std::size_t room = std::min(mostInGroup, mostItems);
  // A few long iterations each want a unit's attention, and do not wait for each other's branches
  // in a subgroup that is partly empty.
  std::size_t items = std::min<std::size_t>(geometry.iterations(), mostItems);
  while (geometry.hasLongIterations && geometry.lanes == 1 && !geometry.sharesSteps &&
         !hasLocalSize(target) && room > 1 &&
         items < room * computeUnitsOf(target) * target.device.hardware.subgroupsAtOnce)
    room /= 2;
  grid.groupSize = hasLocalSize(target) ? requestedGroup(geometry, kernel, target, room)
                                        : chooseGroup(geometry, counts, target.device, room);

  // Fewer groups leave fewer partial results, and each work-item then takes several iterations.
  std::size_t groups = mostItems / geometry.groupSize();
  if (kernel.stateBytes || std::ranges::any_of(geometry.bins, std::identity()))
    groups = std::min(groups, groupsAtOnce(target, geometry.banks > 1 ? bytesForBanks : 0) *
                                  divideUp(mostInGroup, geometry.groupSize()));
  geometry.coveredAxes = 0;
  for (unsigned axis = 0; axis < noAxis; ++axis) {
    std::size_t needed = divideUp(counts[axis], grid.groupSize[axis]);
    grid.groups[axis] = std::min(
        {needed, groups, axis ? mostOuterGroups : std::size_t(narrowLimit) / grid.groupSize[0]});
    groups /= grid.groups[axis];
    geometry.coveredAxes |= unsigned(grid.groups[axis] == needed) << axis;
  }
  if (geometry.span > 1 && !geometry.coversIterations()) {
    geometry.span = 1;
    geometry.skew = 0;
    chooseGrid(geometry, kernel, target, mostInGroup, mostItems);
  }
}

} // namespace tornado::runtime
