#include "shapes.h"

namespace {

struct Square : Shape {
  explicit Square(double side) : side(side) {}
  double area(double scale) const override { return side * side * scale; }
  double side;
};

struct Group : Shape {
  double area(double scale) const override {
    double sum = 0;
    for (const std::unique_ptr<Shape> &part : parts)
      sum += part->area(scale / 2);
    return sum;
  }
  std::vector<std::unique_ptr<Shape>> parts;
};

} // namespace

std::unique_ptr<Shape> makeShape(int seed) {
  if (seed < 3)
    return std::make_unique<Square>(1 + seed);
  auto group = std::make_unique<Group>();
  for (int part = 0; part <= seed % 3; part++)
    group->parts.push_back(makeShape(seed / 2 - part % 2));
  return group;
}
