// From the sensor's frame to a pyramid of surfaces.
#include "Stages.h"

namespace kfusion {

void convertDepth(Image<float> &depth, const Image<std::uint16_t> &frame) {
#pragma tornado parallel
  for (int y = 0; y < depth.height(); ++y)
    for (int x = 0; x < depth.width(); ++x)
      depth(x, y) = frame(2 * x, 2 * y) * (1 / unitsPerMetre);
}

void bilateralFilter(Image<float> &smooth, const Image<float> &depth) {
  constexpr float perPixel = -0.5F / (filterPixels * filterPixels);
  constexpr float perMetre = -0.5F / (filterDepth * filterDepth);
#pragma tornado parallel
  for (int y = 0; y < smooth.height(); ++y)
    for (int x = 0; x < smooth.width(); ++x) {
      const float own = depth(x, y);
      float total = 0, weights = 0;
      for (int dy = -filterRadius; dy <= filterRadius; ++dy)
        for (int dx = -filterRadius; dx <= filterRadius; ++dx) {
          const float other = depth.clamped({x + dx, y + dy}), gap = other - own;
          const float weight = std::exp((dx * dx + dy * dy) * perPixel + gap * gap * perMetre);
          total += other > 0 ? weight * other : 0;
          weights += other > 0 ? weight : 0;
        }
      smooth(x, y) = own > 0 ? total / weights : 0;
    }
}

static bool isNeighbour(float own, float other) {
  return other > 0 && std::abs(other - own) < depthJump;
}

void halve(Image<float> &half, const Image<float> &depth) {
#pragma tornado parallel
  for (int y = 0; y < half.height(); ++y)
    for (int x = 0; x < half.width(); ++x) {
      const float4 block = {depth(2 * x, 2 * y), depth(2 * x + 1, 2 * y), depth(2 * x, 2 * y + 1),
                            depth(2 * x + 1, 2 * y + 1)};
      half(x, y) = isNeighbour(greatest(block), least(block)) ? sum(block) / 4 : 0;
    }
}

void measureSurface(Surface &surface, const Image<float> &depth, Camera camera) {
#pragma tornado parallel
  for (int y = 0; y < depth.height(); ++y)
    for (int x = 0; x < depth.width(); ++x) {
      const auto pointAt = [&](int u, int v) { return camera.ray(u, v) * depth.clamped({u, v}); };
      const float3 own = pointAt(x, y), left = pointAt(x - 1, y), right = pointAt(x + 1, y);
      const float3 up = pointAt(x, y - 1), down = pointAt(x, y + 1);
      const bool isSmooth = isNeighbour(own.z, left.z) && isNeighbour(own.z, right.z) &&
                            isNeighbour(own.z, up.z) && isNeighbour(own.z, down.z);
      surface.points(x, y) = own;
      surface.normals(x, y) =
          own.z > 0 && isSmooth ? normalize(cross(down - up, right - left)) : float3{};
    }
}

} // namespace kfusion
