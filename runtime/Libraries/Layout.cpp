#include "Libraries/Layout.h"

namespace tornado::runtime {
namespace {

/// Without a source, it writes zeros.
constexpr const char *moverSource = R"(
typedef struct { ulong total, words, counts[4], to, toStrides[4], from, fromStrides[4]; } move_t;
kernel void move(move_t m, global uint *to, global const uint *from) {
  ulong rest = get_global_id(0) / m.words, word = get_global_id(0) % m.words, a = 0, b = 0;
  if (rest >= m.total)
    return;
  for (int axis = 0; axis < 4; rest /= m.counts[axis++]) {
    a += rest % m.counts[axis] * m.toStrides[axis];
    b += rest % m.counts[axis] * m.fromStrides[axis];
  }
  to[m.to + a * m.words + word] = from ? from[m.from + b * m.words + word] : 0;
}
)";

/// As `move_t`. Offsets are in words, and strides in elements.
struct Move {
  std::uint64_t total = 0, words = 0, counts[4]{}, to = 0, toStrides[4]{}, from = 0,
                fromStrides[4]{};
};

void runMover(Queue &queue, Placed to, const Layout &toLayout, Placed from,
              const Layout &fromLayout, Account account) {
  constexpr std::size_t word = 4, largestGroup = 256;
  Move move{.total = toLayout.count(),
            .words = sizeOf(toLayout.element) / word,
            .to = to.offset / word,
            .from = from.offset / word};
  for (std::size_t axis = 0; axis < toLayout.axes.size(); ++axis) {
    move.counts[axis] = toLayout.axes[axis].count;
    move.toStrides[axis] = toLayout.axes[axis].stride;
    move.fromStrides[axis] = fromLayout.axes[axis].stride;
  }
  Kernel &kernel = queue.kernel(moverSource, std::hash<std::string_view>()(moverSource),
                                "-cl-std=CL1.2", "move", account);
  std::size_t group = std::min(largestGroup, kernel.maxGroupSize());
  std::array<KernelArgument, 3> arguments{std::as_bytes(std::span(&move, 1)), to.buffer,
                                          from.buffer};
  queue.run(kernel, arguments, {{move.total * move.words / group + 1, 1, 1}, {group, 1, 1}},
            account);
}

} // namespace

std::size_t Layout::count() const {
  Wide total = 1;
  for (Axis axis : axes)
    total = std::min<Wide>(total * axis.count, allMemory.end);
  return std::size_t(total);
}

std::size_t Layout::reach() const {
  Wide total = 1;
  for (Axis axis : axes)
    total += Wide(axis.count - 1) * axis.stride;
  return count() ? std::size_t(std::min<Wide>(total, allMemory.end)) : 0;
}

Layout Layout::packed() const {
  Layout layout = *this;
  std::size_t stride = 1;
  for (Axis &axis : layout.axes) {
    axis.stride = stride;
    stride *= axis.count;
  }
  return layout;
}

bool Layout::isPacked() const {
  return std::ranges::equal(axes, packed().axes,
                            [](Axis a, Axis b) { return a.count == 1 || a.stride == b.stride; });
}

bool Layout::isDistinct() const {
  std::array sorted = axes;
  std::ranges::sort(sorted, {}, &Axis::stride);
  Wide inner = 1;
  for (Axis axis : sorted) {
    if (axis.count > 1 && axis.stride < inner)
      return false;
    inner += Wide(axis.count - 1) * axis.stride;
  }
  return true;
}

Pattern Layout::at(std::uintptr_t address) const {
  if (count() == 0)
    return {address, 0, {}};
  Pattern pattern{address, sizeOf(element), {}};
  for (Axis axis : axes)
    if (axis.count > 1)
      pattern.repeats.push_back({axis.stride * sizeOf(element), axis.count});
  pattern.normalise();
  return pattern;
}

void copyElements(Queue &queue, Placed to, const Layout &toLayout, Placed from,
                  const Layout &fromLayout, Account account) {
  if (toLayout.isPacked() && fromLayout.isPacked())
    queue.copy(*to.buffer, to.offset, *from.buffer, from.offset,
               toLayout.count() * sizeOf(toLayout.element));
  else
    runMover(queue, to, toLayout, from, fromLayout, account);
}

void clearElements(Queue &queue, Placed array, const Layout &layout, Account account) {
  if (layout.reach() == layout.count())
    queue.zero(*array.buffer, array.offset, layout.count() * sizeOf(layout.element));
  else
    runMover(queue, array, layout, {}, layout, account);
}

} // namespace tornado::runtime
