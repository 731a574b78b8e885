// Renders a scene from one pragma, with virtual shapes and materials, a tree that is linked by
// pointers, recursion, and the standard's random numbers.
//
//   ray-tracer PICTURE.ppm [WIDTH [SAMPLES]]
#include "Shapes.h"

#include <chrono>
#include <cstdio>
#include <cstdlib>
#include <fstream>

namespace {

/// Balls and pillars along a spiral, around a ball of glass.
std::unique_ptr<Shape> makeScene() {
  const auto glass = std::make_shared<Glass>(1.5f);
  Shapes shapes;
  shapes.push_back(std::make_unique<Ball>(Triple{0, 1.2f, 0}, 1.2f, glass));
  for (int step = 6; step < 300; step++) {
    const float angle = 2.39996f * float(step), away = 0.75f * std::sqrt(float(step));
    const float size = 0.3f + 0.1f * std::sin(float(step) * 0.7f);
    const Triple foot{away * std::cos(angle), 0, away * std::sin(angle)};
    const Triple colour{0.5f + 0.4f * std::cos(angle), 0.5f + 0.4f * std::cos(angle + 2.1f),
                        0.5f + 0.4f * std::cos(angle + 4.2f)};
    std::shared_ptr<Material> material = std::make_shared<Matte>(colour);
    if (step % 3 == 0)
      material = std::make_shared<Metal>(colour * 0.5f + Triple{0.5f, 0.5f, 0.5f},
                                         0.03f * float(step % 4));
    if (step % 5 == 0)
      shapes.push_back(std::make_unique<Block>(
          Extent{foot - Triple{size, 0, size}, foot + Triple{size, 3 * size, size}}, material));
    else
      shapes.push_back(std::make_unique<Ball>(foot + Triple{0, size, 0}, size,
                                              step % 7 == 0 ? glass : material));
  }
  auto floor = std::make_unique<Block>(Extent{{-200, -1, -200}, {200, 0, 200}},
                                       std::make_shared<Matte>(Triple{0.6f, 0.6f, 0.6f}));
  return std::make_unique<Pair>(std::move(floor), treeOf(shapes.begin(), shapes.end()));
}

Triple lightAlong(const Ray &ray, const Shape &scene, Engine &engine, int bouncesLeft) {
  Hit hit;
  scene.meet(ray, hit);
  if (!hit.material) {
    const float toSun = std::fmax(dot(ray.direction, unit({-1, 1.2f, 0.6f})), 0.0f);
    return Triple{0.55f, 0.65f, 0.85f} + Triple{5, 4, 2.5f} * std::pow(toSun, 14.5f);
  }
  if (bouncesLeft == 0)
    return {};
  const Bounce bounce = hit.material->bounce(ray.direction, hit.normal, engine);
  return bounce.tint *
         lightAlong({ray.at(hit.distance), bounce.direction}, scene, engine, bouncesLeft - 1);
}

std::vector<Triple> render(const Shape &scene, int width, int height, int samples) {
  constexpr int mostBounces = 10;
  const Triple eye{2, 4.5f, 12}, ahead = unit(Triple{0, 0.4f, 0} - eye);
  const Triple right = unit(cross(ahead, {0, 1, 0})), down = cross(ahead, right);
  std::vector<Triple> picture(std::size_t(width) * height);
#pragma tornado parallel
  for (int pixel = 0; pixel < width * height; pixel++) {
    // Neighbouring seeds would start with similar numbers.
    Engine engine((pixel * 2654435761U ^ pixel >> 5) * 40503U % Engine::modulus);
    const int column = pixel % width, row = pixel / width;
    Triple sum;
    for (int sample = 0; sample < samples; sample++) {
      const float x = float(column) + chance(engine) - float(width) / 2;
      const float y = float(row) + chance(engine) - float(height) / 2;
      const Ray ray{eye, unit(ahead * float(width) + right * x + down * y)};
      sum = sum + lightAlong(ray, scene, engine, mostBounces);
    }
    picture[pixel] = sum * (1 / float(samples));
  }
  return picture;
}

} // namespace

int main(int count, char **arguments) {
  const int width = count > 2 ? std::atoi(arguments[2]) : 800, height = width / 2;
  const int samples = count > 3 ? std::atoi(arguments[3]) : 16;
  if (count < 2 || count > 4 || width < 2 || width > 16384 || samples < 1) {
    std::fputs("usage: ray-tracer PICTURE.ppm [WIDTH from 2 to 16384 [SAMPLES]]\n", stderr);
    return 2;
  }
  const std::unique_ptr<Shape> scene = makeScene();
  const auto start = std::chrono::steady_clock::now();
  const std::vector<Triple> picture = render(*scene, width, height, samples);
  const std::chrono::duration<double> took = std::chrono::steady_clock::now() - start;

  std::ofstream file(arguments[1], std::ios::binary);
  file << "P6\n" << width << ' ' << height << "\n255\n";
  double brightness = 0;
  for (Triple colour : picture)
    for (int channel = 0; channel < 3; channel++) {
      const float shown = std::sqrt(std::fmin(colour[channel], 1.0f));
      file.put(char(std::lround(255 * shown)));
      brightness += shown;
    }
  if (!file.flush()) {
    std::perror(arguments[1]);
    return 1;
  }
  std::printf("brightness=%.2f seconds=%.3f\n", brightness / 3 / double(picture.size()),
              took.count());
}
