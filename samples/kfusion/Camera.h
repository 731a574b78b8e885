// A pinhole camera that looks along z, with x to the right and y down.
#ifndef KFUSION_CAMERA_H
#define KFUSION_CAMERA_H

#include "Parameters.h"

#include <tornado/Types.h>

namespace kfusion {

using namespace tornado::types;

/// Takes the camera's coordinates to the world's, in metres.
using Pose = float4x4;

struct Camera {
  float2 focal, centre;

  /// The point at depth 1 that a pixel sees.
  float3 ray(int x, int y) const { return {(x - centre.x) / focal.x, (y - centre.y) / focal.y, 1}; }

  float2 project(float3 point) const { return point.xy() * (1 / point.z) * focal + centre; }

  /// Whether a point falls within an image. Most voxels do not, so this avoids the division.
  bool sees(float3 point, int2 extent) const {
    const float2 scaled = point.xy() * focal + (centre + 0.5F) * point.z;
    return point.z >= nearPlane && scaled.x >= 0 && scaled.x < extent.x * point.z &&
           scaled.y >= 0 && scaled.y < extent.y * point.z;
  }

  int2 nearestPixel(float3 point) const { return convert<int>(project(point) + 0.5F); }

  /// For an image of every second pixel.
  Camera thinned() const { return {focal / 2, centre / 2}; }
  /// For an image of the means of 2 by 2 pixels.
  Camera averaged() const { return {focal / 2, (centre - 0.5F) / 2}; }
};

} // namespace kfusion

#endif
