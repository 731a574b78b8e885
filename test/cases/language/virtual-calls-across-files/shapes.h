#include <memory>
#include <vector>

struct Shape {
  virtual ~Shape() = default;
  virtual double area(double scale) const = 0;
};

std::unique_ptr<Shape> makeShape(int seed);
