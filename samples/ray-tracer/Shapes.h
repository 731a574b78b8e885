#ifndef RAY_TRACER_SHAPES_H
#define RAY_TRACER_SHAPES_H

#include "Materials.h"

#include <memory>
#include <vector>

struct Hit {
  float distance = INFINITY;
  Triple normal;
  const Material *material = nullptr;
};

/// A ray that starts on a surface does not meet it again within this distance.
constexpr float nearest = 1e-3f;

class Shape {
public:
  explicit Shape(const Extent &extent) : extent(extent) {}
  virtual ~Shape() = default;
  /// Changes the hit if the ray meets this shape sooner.
  virtual void meet(const Ray &ray, Hit &hit) const = 0;

  const Extent extent;
};

class Ball : public Shape {
public:
  Ball(Triple centre, float radius, std::shared_ptr<Material> material)
      : Shape({centre - Triple{1, 1, 1} * radius, centre + Triple{1, 1, 1} * radius}),
        centre(centre), radius(radius), material(std::move(material)) {}

  void meet(const Ray &ray, Hit &hit) const override {
    const float closest = dot(centre - ray.start, ray.direction);
    const Triple aside = ray.at(closest) - centre;
    const float halfChordSquared = radius * radius - dot(aside, aside);
    if (halfChordSquared < 0)
      return;
    const float halfChord = std::sqrt(halfChordSquared);
    const float distance =
        closest - halfChord > nearest ? closest - halfChord : closest + halfChord;
    if (distance > nearest && distance < hit.distance)
      hit = {distance, unit(ray.at(distance) - centre), material.get()};
  }

private:
  Triple centre;
  float radius;
  std::shared_ptr<Material> material;
};

class Block : public Shape {
public:
  Block(const Extent &extent, std::shared_ptr<Material> material)
      : Shape(extent), material(std::move(material)) {}

  void meet(const Ray &ray, Hit &hit) const override {
    const float distance = extent.entryOf(ray);
    if (distance <= nearest || distance >= hit.distance)
      return;
    const Triple place = ray.at(distance);
    auto side = [&](int axis) {
      return float(place[axis] > extent.high[axis] - nearest / 4) -
             float(place[axis] < extent.low[axis] + nearest / 4);
    };
    const Triple normal{side(0), side(1), side(2)};
    hit = {distance, unit(normal - ray.direction * nearest), material.get()};
  }

private:
  std::shared_ptr<Material> material;
};

/// A node of a tree, which spares a ray the shapes that it passes at a distance.
class Pair : public Shape {
public:
  Pair(std::unique_ptr<Shape> first, std::unique_ptr<Shape> second)
      : Shape(first->extent.with(second->extent)), first(std::move(first)),
        second(std::move(second)) {}

  void meet(const Ray &ray, Hit &hit) const override {
    if (extent.entryOf(ray) < hit.distance) {
      first->meet(ray, hit);
      second->meet(ray, hit);
    }
  }

private:
  std::unique_ptr<Shape> first, second;
};

using Shapes = std::vector<std::unique_ptr<Shape>>;

/// Halves the shapes by turns from left to right, and from back to front.
inline std::unique_ptr<Shape> treeOf(Shapes::iterator begin, Shapes::iterator end, int axis = 0) {
  if (end - begin == 1)
    return std::move(*begin);
  const auto middle = begin + (end - begin) / 2;
  std::nth_element(begin, middle, end, [&](const auto &a, const auto &b) {
    return a->extent.low[axis] < b->extent.low[axis];
  });
  std::unique_ptr<Shape> first = treeOf(begin, middle, 2 - axis);
  return std::make_unique<Pair>(std::move(first), treeOf(middle, end, 2 - axis));
}

#endif
