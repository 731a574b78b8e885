// Maps a loop's iterations onto one device's work-items.
#ifndef TORNADO_RUNTIME_PLANNING_GEOMETRY_H
#define TORNADO_RUNTIME_PLANNING_GEOMETRY_H

#include "Device/Device.h"
#include "Footprint/Footprint.h"
#include "Mapping/Phases.h"
#include "Planning/CacheHints.h"
#include "Support/Properties.h"
#include "Support/Rounding.h"

namespace tornado::runtime {

/// The work-items that share a tile on a GPU.
constexpr std::size_t tileGroup = 256;
/// For a group's copies of its bins: the local memory that OpenCL promises on every device.
constexpr std::uint64_t bytesForBanks = 32 << 10;

struct Geometry {
  /// A block of iterations for each work-item, as CPUs like it, and not one iteration.
  bool isCoarse = false;
  /// For each loop that is a dimension: its iterations, and its axis of the grid, or 3 for none.
  std::vector<std::uint64_t> counts;
  std::vector<unsigned> axes;
  /// A work-item's iterations along the second axis, and the idle work-items that start the first.
  /// For a coarse geometry, the span is the side of the squares in which it takes two loops.
  unsigned span = 1, skew = 0;
  /// The side of the unrolled parts of such a square.
  unsigned patch = 1;
  /// An access runs along the second axis, so a group needs many rows to use whole lines.
  bool isCrossed = false;
  /// The iterations that a work-item runs in lockstep, and the work-items that share one.
  unsigned lanes = 1, crew = 1;
  /// A bit for each access whose lanes' elements lie side by side.
  std::uint64_t dense = 0;
  CacheHints cacheHints;
  /// Whether the last lanes of a row repeat some iterations, so that none is left to run alone.
  bool overlaps = false;
  /// Whether lanes and members take steps of the inner loops, and not iterations of the nest.
  bool sharesSteps = false;
  /// Whether they only work out steps ahead. A crew is then one group.
  bool looksAhead = false;
  /// Whether a crew's members lie apart, so that neighbours take neighbouring iterations.
  bool isAcross = false;
  /// For each array, how many elements a group first adds up by itself.
  std::vector<unsigned> bins;
  /// The copies that a group has of each bin.
  unsigned banks = 1;
  struct Tile {
    unsigned rows = 0, columns = 0, steps = 0, blockRows = 0, blockColumns = 0;
    /// The points of a work-item that lie side by side.
    unsigned run = 0;
    std::uint64_t rowCount = 0, columnCount = 0;
    /// For each input, whether its steps lie side by side in memory.
    std::vector<bool> isAlongSteps;
  };
  std::optional<Tile> tile;
  std::optional<Phases> phases;
  /// Whether a scan, whose work-items each add up `span` iterations, takes a single pass.
  bool isChained = false;
  /// Of one run: its stages, or the anti-diagonals of a wavefront, whose tiles have the side
  /// `span`.
  std::uint64_t launches = 1;
  /// Whether one iteration takes longer than the launch itself.
  bool hasLongIterations = false;
  Grid grid;
  /// A bit for each axis along which the grid has a work-item for each iteration.
  unsigned coveredAxes = 0;
  bool hasNarrowCounters = false, hasNarrowOffsets = false;

  bool coversIterations() const { return axes.size() <= 3 && coveredAxes == 0b111; }
  std::uint64_t iterations() const { return productOf(counts); }
  std::size_t groups() const { return grid.groups[0] * grid.groups[1] * grid.groups[2]; }
  std::size_t groupSize() const {
    return grid.groupSize[0] * grid.groupSize[1] * grid.groupSize[2];
  }
  std::size_t items() const { return groups() * groupSize(); }
};

/// A device, and the user's properties for running a loop on it.
struct Target {
  const DeviceInfo &device;
  const Properties &properties;
  /// What the loop's earlier plans chose for its tree, or null.
  Precedent *precedent = nullptr;
};

/// A processor that is asked for a GPU's scheme shows the mapping of a large one.
bool posesAsGpu(const Target &target);
unsigned computeUnitsOf(const Target &target);

bool hasLoopsWithinNest(const LoopModel &model);

/// Whether a CPU runs the loop faster in lockstep.
bool gainsFromVectors(const Footprint &footprint, const DeviceInfo &device);

/// How many loops of the nest are worth being dimensions.
unsigned usefulDepth(const Footprint &footprint, const Target &target);

/// The size of the largest group, for which the kernel is built.
std::size_t groupLimit(const bundle::Kernel &kernel, const Target &target);

Geometry chooseGeometry(const Footprint &footprint, unsigned depth, const Target &target);

/// An explicit kernel's, with the grid that it was launched with. Throws Fallback.
Geometry givenGeometry(const Footprint &footprint, Evaluator &evaluator, const DeviceInfo &device);

/// Fills in the grid. `mostItems` is what there is memory for.
void chooseGrid(Geometry &geometry, const bundle::Kernel &kernel, const Target &target,
                std::size_t mostInGroup, std::size_t mostItems);

} // namespace tornado::runtime

#endif
