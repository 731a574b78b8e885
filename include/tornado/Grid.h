// Images and volumes that own their elements. docs/types.md lists the operations.
#ifndef TORNADO_GRID_H
#define TORNADO_GRID_H

#include "Vector.h"

#include <climits>
#include <cstddef>
#include <stdexcept>
#include <vector>

namespace tornado {
namespace types {
namespace detail {

/// What images and volumes share. Subscripts are ints, which are faster on a GPU than 64 bits.
template <class T, int N> class Grid {
  static_assert(!std::is_same<T, bool>::value, "use unsigned char: vector<bool> shares its bytes");

public:
  using Index = Vector<int, N>;

  Index extent() const { return sides; }
  int width() const { return sides.x; }
  int height() const { return sides.y; }

  T *data() { return elements.data(); }
  const T *data() const { return elements.data(); }
  std::size_t size() const { return elements.size(); }
  T *begin() { return data(); }
  const T *begin() const { return data(); }
  T *end() { return data() + size(); }
  const T *end() const { return data() + size(); }

  T &operator[](Index at) { return elements[offset(at)]; }
  const T &operator[](Index at) const { return elements[offset(at)]; }

  bool contains(Index at) const { return least(at) >= 0 && greatest(at - sides) < 0; }

  /// The nearest element, so the edge repeats for ever. The grid must not be empty.
  const T &clamped(Index at) const { return (*this)[clamp(at, Index(), sides - 1)]; }

protected:
  Grid() = default;
  Grid(Index extent, const T &value) : sides(extent), elements(count(extent), value) {}

private:
  static std::size_t count(Index extent) {
    long long product = 1;
    for (int i = 0; i < N; ++i) {
      product *= extent[i];
      if (extent[i] < 0 || product > INT_MAX)
        throw std::length_error("an image or volume has a negative side, or over INT_MAX elements");
    }
    return static_cast<std::size_t>(product);
  }

  int offset(int2 at) const { return at.y * sides.x + at.x; }
  int offset(int3 at) const { return (at.z * sides.y + at.y) * sides.x + at.x; }

  Index sides = {};
  std::vector<T> elements;
};

/// The elements on either side of a place, and the share of the higher in each direction.
template <int N> struct Cell {
  Cell(Vector<float, N> at, Vector<int, N> extent)
      : low(clamp(convert<int>(at), {}, extent - 1)), high(min(low + 1, extent - 1)),
        share(clamp(at - convert<float>(low), {}, broadcast<N>(1.0F))) {}

  Vector<int, N> low, high;
  Vector<float, N> share;
};

struct Itself {
  template <class T> T operator()(const T &element) const { return element; }
};

} // namespace detail

/// Rows of pixels, with x contiguous.
template <class T> class Image : public detail::Grid<T, 2> {
public:
  Image() = default;
  explicit Image(int2 extent, const T &value = T()) : detail::Grid<T, 2>(extent, value) {}
  Image(int width, int height, const T &value = T()) : Image(int2{width, height}, value) {}

  T &operator()(int x, int y) { return (*this)[int2{x, y}]; }
  const T &operator()(int x, int y) const { return (*this)[int2{x, y}]; }
};

/// Slices of rows of voxels, with x contiguous.
template <class T> class Volume : public detail::Grid<T, 3> {
public:
  Volume() = default;
  explicit Volume(int3 extent, const T &value = T()) : detail::Grid<T, 3>(extent, value) {}
  Volume(int width, int height, int depth, const T &value = T())
      : Volume(int3{width, height, depth}, value) {}

  int depth() const { return this->extent().z; }

  T &operator()(int x, int y, int z) { return (*this)[int3{x, y, z}]; }
  const T &operator()(int x, int y, int z) const { return (*this)[int3{x, y, z}]; }
};

/// Interpolates linearly between the elements around `at`, which lie at whole coordinates. The edge
/// repeats. `value` turns an element into a real number or a vector of them, if it is not one.
template <class T, class F = detail::Itself>
inline auto interpolate(const Image<T> &image, float2 at, F value = F()) ->
    typename std::decay<decltype(value(image(0, 0)))>::type {
  static_assert(!std::is_integral<decltype(value(image(0, 0)))>::value,
                "pass a function that turns an element into a real number");
  const detail::Cell<2> cell(at, image.extent());
  const auto row = [&image, &value, &cell](int y) {
    return mix(value(image(cell.low.x, y)), value(image(cell.high.x, y)), cell.share.x);
  };
  return mix(row(cell.low.y), row(cell.high.y), cell.share.y);
}

template <class T, class F = detail::Itself>
inline auto interpolate(const Volume<T> &volume, float3 at, F value = F()) ->
    typename std::decay<decltype(value(volume(0, 0, 0)))>::type {
  static_assert(!std::is_integral<decltype(value(volume(0, 0, 0)))>::value,
                "pass a function that turns an element into a real number");
  const detail::Cell<3> cell(at, volume.extent());
  const auto row = [&volume, &value, &cell](int y, int z) {
    return mix(value(volume(cell.low.x, y, z)), value(volume(cell.high.x, y, z)), cell.share.x);
  };
  const auto slice = [&row, &cell](int z) {
    return mix(row(cell.low.y, z), row(cell.high.y, z), cell.share.y);
  };
  return mix(slice(cell.low.z), slice(cell.high.z), cell.share.z);
}

} // namespace types
} // namespace tornado

#endif
