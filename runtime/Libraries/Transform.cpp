#include "Libraries/Transform.h"

#include "Device/ProcessState.h"
#include "Libraries/ClfftPlans.h"
#include "Support/ForkSafeMutex.h"
#include "Support/Lazy.h"

#include <cmath>
#include <numbers>

namespace tornado::runtime {
namespace {

/// One element of a buffer, in either precision.
class Probe {
public:
  using Complex = std::array<double, 2>;

  Probe(Queue &queue, const Buffer &buffer, Element element)
      : queue(queue), buffer(buffer), size(sizeOf(element)), isWide(isDouble(element)) {}

  void setToOne(std::size_t index) {
    Complex wide{1, 0};
    std::array<float, 2> narrow{1, 0};
    queue.write(buffer, index * size, isWide ? static_cast<void *>(&wide) : &narrow, {size});
  }

  bool isNear(std::size_t index, Complex expected, double scale) {
    Complex wide{};
    std::array<float, 2> narrow{};
    queue.read(buffer, index * size, isWide ? static_cast<void *>(&wide) : &narrow, {size});
    return std::hypot((wide[0] + narrow[0]) / scale - expected[0],
                      (wide[1] + narrow[1]) / scale - expected[1]) < (isWide ? 1e-13 : 1e-5);
  }

private:
  Queue &queue;
  const Buffer &buffer;
  std::size_t size;
  bool isWide;
};

std::size_t pointsOf(const Layout &layout) {
  return layout.axes[0].count * layout.axes[1].count * layout.axes[2].count;
}

} // namespace

double Transform::operations() const {
  return 5 * double(layouts[0].count()) * std::log2(std::max<double>(2, pointsOf(layouts[0])));
}

std::string Transform::family() const {
  std::string text = isDouble(layouts[0].element) ? "clFFT-z" : "clFFT-c";
  for (Layout::Axis axis : layouts[0].axes)
    text += '-' + std::to_string(axis.count);
  return text;
}

std::string Transform::shape() const {
  return layouts[0].isPacked() && layouts[1].isPacked() ? "packed" : "strided";
}

void Transform::checkSizes() const {
  constexpr std::size_t longestAxis = 1 << 22, mostElements = 1 << 30;
  if (pointsOf(layouts[0]) == 1)
    throw Fallback(Fallback::Kind::Failure, "it only copies");
  for (Layout::Axis axis : std::span(layouts[0].axes).first(3)) {
    std::size_t rest = axis.count;
    for (std::size_t radix : {2, 3, 5, 7, 11, 13})
      while (rest % radix == 0)
        rest /= radix;
    if (rest != 1)
      throw Fallback(Fallback::Kind::Expected, "its length " + std::to_string(axis.count) +
                                                   " has a prime factor above 13 [tornado-device]");
    if (axis.count > longestAxis || layouts[0].count() > mostElements)
      throw Fallback(Fallback::Kind::Expected, "it is too long for clFFT [tornado-too-large]");
  }
}

void Transform::run(const Venue &venue, const Buffer &buffer, int direction, bool mayBuild) const {
  venue.queue.lend(std::array{&buffer}, mayBuild, venue.account, [&](const NativeHandles &handles) {
    // PoCL would print a count of clFFT's warnings on the program's standard
    // error.
    std::optional<KeptEnvironment> environment;
    if (mayBuild && venue.device.kind == DeviceKind::Cpu) {
      environment.emplace();
      setenv("POCL_EXTRA_BUILD_FLAGS", "-w", /*replace=*/0);
    }
    enqueueClfft(handles, layouts[0], direction);
  });
}

/// An impulse must become a plane wave, and that the impulse again.
bool Transform::givesKnownAnswer(const Venue &venue) const {
  constexpr std::size_t sampleCount = 16, scatter = 2654435761;
  const Layout &layout = layouts[0];
  std::size_t points = pointsOf(layout), bytes = layout.count() * sizeOf(layout.element),
              lastOfBatch = layout.count() - points;
  // At the end of each axis, so that the wave turns once along each.
  std::size_t impulse = points - 1;

  std::unique_ptr<Buffer> buffer = venue.queue.allocate(bytes);
  Probe probe(venue.queue, *buffer, layout.element);
  venue.queue.zero(*buffer, 0, bytes);
  probe.setToOne(lastOfBatch + impulse);
  run(venue, *buffer, -1, true);
  bool isRight = true;
  for (std::size_t sample = 1; sample <= sampleCount; ++sample) {
    std::size_t index = sample * scatter % points, rest = index;
    double angle = 0;
    for (Layout::Axis axis : std::span(layout.axes).first(3)) {
      angle += 2 * std::numbers::pi * double(rest % axis.count) / double(axis.count);
      rest /= axis.count;
    }
    isRight &= probe.isNear(lastOfBatch + index, {std::cos(angle), std::sin(angle)}, 1);
  }
  run(venue, *buffer, 1, true);
  for (std::size_t index : {impulse, impulse - 1, impulse / 2, std::size_t(0)})
    isRight &= probe.isNear(lastOfBatch + index, {double(index == impulse), 0}, double(points));
  return isRight;
}

// clFFT generates kernels for each size, so each size is tried before it is trusted with data.
void Transform::prepare(const Venue &venue) const {
  using Verdicts = std::map<std::pair<unsigned, std::string>, bool>;
  static constinit ForkSafeMutex mutex;
  static constinit Lazy<Verdicts> known;
  Verdicts &verdicts = known.get([] { return Verdicts(); });
  Verdicts::key_type key{venue.device.index, family()};

  requireClfft();
  std::unique_lock lock(mutex);
  if (!verdicts.contains(key)) {
    lock.unlock();
    bool isRight = givesKnownAnswer(venue);
    lock.lock();
    verdicts[key] = isRight;
  }
  if (!verdicts[key])
    throw Fallback(Fallback::Kind::Surprising, "clFFT gets a transform of this size wrong on " +
                                                   venue.device.name + " [tornado-device]");
}

// clFFT takes no offsets, so it always gets packed elements at the start of a buffer.
bool Transform::enqueue(const Venue &venue, std::span<const Placed> places) const {
  const auto &[input, output] = layouts;
  Placed from = places[0], to = places[1], work = to;
  bool isInPlace = from.buffer == to.buffer && from.offset == to.offset && input.isPacked();
  std::unique_ptr<Buffer> scratch;
  if (to.offset != 0 || !output.isPacked() || (from.buffer == to.buffer && !isInPlace)) {
    scratch = venue.queue.allocate(input.count() * sizeOf(input.element));
    work = {scratch.get(), 0};
  }
  if (scratch || !isInPlace)
    copyElements(venue.queue, work, input.packed(), from, input, venue.account);
  run(venue, *work.buffer, sign, false);
  if (scratch)
    copyElements(venue.queue, to, output, work, input.packed(), venue.account);
  return true;
}

} // namespace tornado::runtime
