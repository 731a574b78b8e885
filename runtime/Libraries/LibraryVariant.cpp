#include "Libraries/LibraryVariant.h"

#include "Libraries/Contests.h"
#include "Support/Messages.h"
#include "Support/Settings.h"

#include <bit>
#include <cmath>
#include <utility>

using tornado::bundle::none;

namespace tornado::runtime {
namespace {

/// The library applies a scale to the whole sum, which must not overflow where the loop's terms do
/// not. And it does not read what it would multiply by 0, where the loop keeps a NaN.
bool isOrdinaryScale(double scale) {
  return std::abs(scale) >= 0x1p-32 && std::abs(scale) <= 0x1p32;
}

} // namespace

LibraryVariant::LibraryVariant(const Plan &plan, const Routine::Venue &venue)
    : plan(plan), venue(venue) {
  recordVariants(venue.account, {.hasLibrary = plan.kernel.product.left != none});
  // Tiles have been chosen only if the arrays are distinct, and each point has its own element.
  Switch requested = plan.target.properties.library;
  isOffered = requested != Switch::Off && plan.kernel.product.left != none && plan.geometry.tile &&
              std::ranges::none_of(plan.demands.segments, &Segment::isInPlace) && findOperands();
  if (isOffered && requested == Switch::Automatic) {
    constexpr double fewestMultiplications = 1 << 28;
    isOffered =
        settings().measuresPlacement &&
        double(sizes.rows) * double(sizes.columns) * double(sizes.steps) >= fewestMultiplications;
    contest = "tiles of " + std::to_string(sizeOf(element)) + " on " + venue.device.name + ' ' +
              venue.device.driverVersion;
    for (std::size_t side : plan.target.properties.tile)
      contest += ' ' + std::to_string(side);
  }
}

std::optional<LibraryVariant::Operand>
LibraryVariant::operandOf(Index access, std::array<unsigned, 2> levels,
                          std::array<std::size_t, 2> counts) const {
  const Shape &shape = plan.footprint.shapes[access];
  const bundle::Access &described = plan.kernel.accesses[access];
  auto strides = shape.offset.strides;
  std::int64_t size = described.size, down = std::exchange(strides[levels[0]], 0),
               across = std::exchange(strides[levels[1]], 0);
  if (!shape.isCertain || !shape.offset.isAffine() || down <= 0 || across <= 0 || down % size ||
      across % size || std::min(down, across) != size ||
      std::ranges::any_of(strides, std::identity()))
    return std::nullopt;
  for (unsigned side = 0; side < 2; ++side)
    if (shape.box[levels[side]] != Range{0, Wide(counts[side]) - 1})
      return std::nullopt;
  return Operand{
      std::uintptr_t(plan.footprint.arrays[described.array].base + shape.offset.rest.low),
      {std::size_t(std::max(down, across) / size), across == size}};
}

bool LibraryVariant::findOperands() {
  const bundle::Kernel &kernel = plan.kernel;
  auto store = std::ranges::find_if(kernel.tiled.accesses, [&](bundle::PointAccess point) {
    return kernel.accesses[point.access].writes();
  });
  // The factors are loaded within all three loops, in one order or the other.
  unsigned step = plan.footprint.model.regions[kernel.tiled.steps.back()].depth - 1,
           column = 3 - step;
  std::optional<Range> steps = plan.footprint.trips[kernel.tiled.steps.back()];
  if (store == kernel.tiled.accesses.end() || store->level == none || (step != 1 && step != 2) ||
      !steps || !steps->isSingle())
    return false;
  sizes = {plan.geometry.counts[0], plan.geometry.tile->columnCount, std::size_t(steps->high)};
  element = kernel.accesses[store->access].size == sizeof(float) ? Element::Float : Element::Double;

  std::array found{operandOf(kernel.product.left, {0, step}, {sizes.rows, sizes.steps}),
                   operandOf(kernel.product.right, {step, column}, {sizes.steps, sizes.columns}),
                   operandOf(store->access, {0, store->level}, {sizes.rows, sizes.columns})};
  for (std::size_t index = 0; index < found.size(); ++index)
    if (const std::optional<Operand> &operand = found[index])
      operands[index] = *operand;
    else
      return false;
  return true;
}

void LibraryVariant::place(std::span<const Location> segments) {
  for (std::size_t index = 0; isOffered && index < operands.size(); ++index) {
    std::uintptr_t address = operands[index].address;
    std::size_t segment = plan.demands.segmentOf({address, address + 1});
    places[index] = {segments[segment].buffer, segments[segment].offset + address -
                                                   plan.demands.segments[segment].bytes.begin};
  }
}

bool LibraryVariant::isChosen(Uniforms &uniforms, bool mayBuild) {
  product.reset();
  if (!isOffered || (!mayBuild && !contest.empty()))
    return false;
  auto scaleOf = [&](Index node) {
    std::int64_t bits = node == none ? 0 : uniforms.valueOf(node);
    return isDouble(element) ? std::bit_cast<double>(bits)
                             : double(std::bit_cast<float>(std::int32_t(bits)));
  };
  const bundle::MatrixProduct &scales = plan.kernel.product;
  double alpha = scaleOf(scales.alpha), beta = scaleOf(scales.beta);
  if (!isOrdinaryScale(alpha) || (scales.beta != none && !isOrdinaryScale(beta)))
    return false;
  Product offered(element, sizes, {operands[0].matrix, operands[1].matrix, operands[2].matrix},
                  {alpha}, {beta});
  // Rows that overlap, as in a convolution, are no matrix to BLAS.
  isOffered = offered.hasValidLeads();
  if (!isOffered)
    return false;
  product = offered;
  return contest.empty() || wins();
}

void LibraryVariant::timeRival(const std::function<void()> &enqueueKernel) {
  bool isTimed = product && startTiming();
  enqueueKernel();
  if (isTimed)
    finishTiming();
}

bool LibraryVariant::wins() {
  // Tiles are hard to beat, and CLBlast takes seconds to build.
  constexpr double hopedForShare = 0.8, setUpSeconds = 5, margin = 1.03;
  HeldContest held(contest);
  std::optional<double> own = held->secondsOf(Contest::Rival, product->shape()),
                        library = held->secondsOf(Contest::Library, product->shape());
  if (!own)
    return false;
  double gain = (*own - library.value_or(*own * hopedForShare) * margin) * product->operations();
  return held->paysForSetUp(gain, setUpSeconds) && gain > 0;
}

bool LibraryVariant::enqueue() {
  try {
    product->checkSizes();
    product->prepare(venue);
    if (contest.empty())
      product->enqueue(venue, places);
    else
      enqueueInContest(contest, *product, venue, places);
    return true;
  } catch (const Fallback &fallback) {
    static constinit std::atomic<bool> hasWarned = false;
    std::string message = "loop '" + plan.footprint.model.loop.name +
                          "' runs its own kernel, and not a library's: " + fallback.what();
    if (settings().logFallback)
      logLine(message);
    else if (contest.empty() && !hasWarned.exchange(true))
      warn(message);
    isOffered = false;
    product.reset();
    return false;
  }
}

bool LibraryVariant::startTiming() {
  if (!HeldContest(contest)->wantsTiming(Contest::Rival, product->shape()))
    return false;
  venue.queue.finish();
  timedFrom = secondsNow();
  return true;
}

void LibraryVariant::finishTiming() {
  venue.queue.finish();
  HeldContest(contest)->noteTiming(Contest::Rival, product->shape(), product->operations(),
                                   secondsNow() - timedFrom);
}

} // namespace tornado::runtime
