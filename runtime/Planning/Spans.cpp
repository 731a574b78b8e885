#include "Planning/Spans.h"

namespace tornado::runtime {
namespace {

/// So many loads under way keep the memory busy.
constexpr unsigned usualSpan = 4;
constexpr std::uint64_t manyIterations = 1 << 20;

std::size_t levelOn(const Geometry &geometry, unsigned axis) {
  return std::ranges::find(geometry.axes, axis) - geometry.axes.begin();
}

/// Whether the loops within an iteration are few and fixed enough for a driver to unroll them all.
bool hasOnlyShortLoops(const Footprint &footprint, std::size_t depth) {
  constexpr Wide longestUnrolled = 8;
  for (Index index = 1; index < footprint.trips.size(); ++index) {
    unsigned level = footprint.model.regions[index].depth;
    std::optional<Range> trips = footprint.trips[index];
    if (level > depth + 2 ||
        (level > depth && !(trips && trips->isSingle() && trips->high <= longestUnrolled)))
      return false;
  }
  return true;
}

/// How many of the rows that neighbouring iterations take one iteration reads in its inner loops.
Wide heightOfWindow(const Footprint &footprint, std::size_t depth, std::size_t across) {
  Wide height = 1;
  for (const Shape &shape : footprint.shapes)
    for (std::size_t level = depth; level < shape.box.size(); ++level)
      if (std::int64_t stride = shape.offset.strides[level];
          stride && magnitude(stride) == magnitude(shape.offset.strides[across]))
        height = std::max(height, shape.box[level].high - shape.box[level].low + 1);
  return height;
}

/// Long sides suit a processor's prefetching, but lines that lie a multiple of a large power of two
/// apart compete for a few places in its cache.
unsigned sideOfSquares(Wide stride, const std::vector<std::uint64_t> &counts) {
  constexpr unsigned shortSide = 64, longSide = 256, competingStride = 512;
  bool isLarge = std::min(counts.end()[-1], counts.end()[-2]) >= 4 * longSide;
  return isLarge && stride % competingStride ? longSide : shortSide;
}

} // namespace

bool gainsFromSpans(const Footprint &footprint, const Geometry &geometry) {
  constexpr unsigned cheapIteration = 150;
  const bundle::Kernel &kernel = footprint.model.kernel;
  std::size_t depth = geometry.counts.size();
  return geometry.iterations() >= manyIterations &&
         geometry.counts[levelOn(geometry, 1)] >= 4 * usualSpan &&
         kernel.costs[kernel.nest[depth - 1]] <= cheapIteration &&
         hasOnlyShortLoops(footprint, depth);
}

void shapeSpans(const Footprint &footprint, const Hardware &hardware, Geometry &geometry) {
  // The idle work-items of a skew are few beside such a row.
  constexpr std::uint64_t longRow = 256;
  const bundle::Kernel &kernel = footprint.model.kernel;
  std::size_t along = levelOn(geometry, 0), across = levelOn(geometry, 1);
  // A work-item loads the rows beyond its own as well. They should be the smaller part by far.
  constexpr unsigned longSpan = 16;
  bool isTall = heightOfWindow(footprint, geometry.counts.size(), across) > usualSpan &&
                geometry.iterations() >= manyIterations * (longSpan / usualSpan) &&
                geometry.counts[across] >= 4 * longSpan;
  geometry.span = isTall ? longSpan : usualSpan;
  for (Index index = 0; index < kernel.accesses.size(); ++index) {
    const Value &offset = footprint.shapes[index].offset;
    unsigned size = kernel.accesses[index].size;
    if (kernel.accesses[index].writes() && offset.strides[along] == size &&
        offset.strides[across] % hardware.lineBytes == 0 && geometry.counts[along] >= longRow)
      geometry.skew = std::uint64_t(offset.rest.low) % hardware.lineBytes / size;
    geometry.isCrossed |= magnitude(offset.strides[across]) == size &&
                          magnitude(offset.strides[along]) >= hardware.lineBytes;
  }
}

Wide crossingStride(const Footprint &footprint, std::size_t depth) {
  constexpr Wide pageBytes = 1024;
  const bundle::Kernel &kernel = footprint.model.kernel;
  for (Index index = 0; depth > 1 && index < kernel.accesses.size(); ++index) {
    const auto &strides = footprint.shapes[index].offset.strides;
    if (footprint.model.regions[kernel.accesses[index].region].depth == depth &&
        magnitude(strides[depth - 1]) >= pageBytes &&
        magnitude(strides[depth - 2]) == kernel.accesses[index].size)
      return magnitude(strides[depth - 1]);
  }
  return 0;
}

void shapeSquares(const Footprint &footprint, Geometry &geometry) {
  constexpr unsigned patch = 4, cheapIteration = 30;
  const bundle::Kernel &kernel = footprint.model.kernel;
  std::size_t depth = geometry.counts.size();
  geometry.span = sideOfSquares(crossingStride(footprint, depth), geometry.counts);
  if (kernel.costs[kernel.nest[depth - 1]] <= cheapIteration &&
      !hasLoopsWithinNest(footprint.model))
    geometry.patch = patch;
}

} // namespace tornado::runtime
