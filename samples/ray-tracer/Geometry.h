#ifndef RAY_TRACER_GEOMETRY_H
#define RAY_TRACER_GEOMETRY_H

#include <algorithm>
#include <cmath>

/// A place, a direction, or a colour.
struct Triple {
  float operator[](int axis) const { return axis == 0 ? x : axis == 1 ? y : z; }

  float x = 0, y = 0, z = 0;
};

inline Triple operator+(Triple a, Triple b) { return {a.x + b.x, a.y + b.y, a.z + b.z}; }
inline Triple operator-(Triple a, Triple b) { return {a.x - b.x, a.y - b.y, a.z - b.z}; }
inline Triple operator*(Triple a, Triple b) { return {a.x * b.x, a.y * b.y, a.z * b.z}; }
inline Triple operator*(Triple a, float by) { return {a.x * by, a.y * by, a.z * by}; }
inline float dot(Triple a, Triple b) { return a.x * b.x + a.y * b.y + a.z * b.z; }
inline Triple unit(Triple a) { return a * (1 / std::sqrt(dot(a, a))); }

inline Triple cross(Triple a, Triple b) {
  return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

struct Ray {
  Triple at(float distance) const { return start + direction * distance; }

  /// The direction has the length 1.
  Triple start, direction;
};

/// A box along the axes.
struct Extent {
  Extent with(const Extent &other) const {
    return {
        {std::min(low.x, other.low.x), std::min(low.y, other.low.y), std::min(low.z, other.low.z)},
        {std::max(high.x, other.high.x), std::max(high.y, other.high.y),
         std::max(high.z, other.high.z)}};
  }

  /// The distance at which the ray comes in, or infinity if it misses.
  float entryOf(const Ray &ray) const {
    float entry = 0, exit = INFINITY;
    for (int axis = 0; axis < 3; axis++) {
      const float toLow = (low[axis] - ray.start[axis]) / ray.direction[axis];
      const float toHigh = (high[axis] - ray.start[axis]) / ray.direction[axis];
      entry = std::fmax(entry, std::fmin(toLow, toHigh));
      exit = std::fmin(exit, std::fmax(toLow, toHigh));
    }
    return entry <= exit ? entry : INFINITY;
  }

  Triple low, high;
};

#endif
