// The volume: how frames go into it, and how surfaces and pictures come out.
#include "Stages.h"

#include <algorithm>

namespace kfusion {

void clearVolume(Volume<Voxel> &volume) {
#pragma tornado parallel
  for (Voxel &voxel : volume)
    voxel = {fullDistance, 0};
}

void integrate(Volume<Voxel> &volume, const Image<float> &depth, const Pose &pose, Camera camera) {
  const float4x4 toCamera = rigid_inverse(pose);
#pragma tornado parallel
  for (int z = 0; z < volume.depth(); ++z)
    for (int y = 0; y < volume.height(); ++y)
      for (int x = 0; x < volume.width(); ++x) {
        const float3 point = transform_point(toCamera, convert<float>(int3{x, y, z}) * voxelMetres);
        if (!camera.sees(point, depth.extent()))
          continue;
        // Clamping proves that the subscript is in range, so the kernel need not check it.
        const float measured = depth.clamped(camera.nearestPixel(point));
        const float ahead = measured - point.z;
        if (measured == 0 || ahead < -truncation)
          continue;
        Voxel &voxel = volume(x, y, z);
        const float sample = std::min(ahead, truncation) * (fullDistance / truncation);
        const float mean = mix<float>(voxel.distance, sample, 1.0F / (voxel.weight + 1));
        voxel = {static_cast<short>(mean + std::copysign(0.5F, mean)),
                 static_cast<short>(std::min(voxel.weight + 1, maxWeight))};
      }
}

// From here on, places and lengths are in voxels.

static float distanceAt(const Volume<Voxel> &volume, float3 at) {
  return interpolate(volume, at, [](const Voxel &voxel) -> float { return voxel.distance; });
}

static float3 slopeAt(const Volume<Voxel> &volume, float3 at) {
  return generate<3>([&](int axis) {
    const float3 step = float3x3::identity()[axis];
    return distanceAt(volume, at + step) - distanceAt(volume, at - step);
  });
}

/// How far along the ray the distance first turns negative, or 0 if it never does.
static float findSurface(const Volume<Voxel> &volume, float3 origin, float3 direction) {
  constexpr float stride = 0.8F * truncation / voxelMetres / fullDistance;
  const float3 toLow = -origin / direction, toHigh = (volumeSide - 1 - origin) / direction;
  const float end = least(max(toLow, toHigh));
  float along = std::max(greatest(min(toLow, toHigh)), nearPlane / voxelMetres);
  float step = 0, before = 0;
  for (; along < end; along += step) {
    const float3 at = origin + along * direction;
    // In empty space, the nearest voxel says enough.
    if (volume.clamped(convert<int>(at + 0.5F)).distance == fullDistance) {
      before = fullDistance;
      step = fullDistance * stride;
      continue;
    }
    const float distance = distanceAt(volume, at);
    if (distance < 0)
      return step > 0 ? along + step * distance / (before - distance) : 0;
    before = distance;
    step = std::max(distance * stride, 1.0F);
  }
  return 0;
}

void raycast(Surface &surface, const Volume<Voxel> &volume, const Pose &pose, Camera camera) {
  const float3 origin = translation(pose) / voxelMetres;
#pragma tornado parallel
  for (int y = 0; y < surface.points.height(); ++y)
    for (int x = 0; x < surface.points.width(); ++x) {
      const float3 direction = normalize(transform_direction(pose, camera.ray(x, y)));
      const float along = findSurface(volume, origin, direction);
      const float3 hit = origin + along * direction;
      const float3 slope = along > 0 ? slopeAt(volume, hit) : float3{};
      surface.points(x, y) = hit * voxelMetres;
      surface.normals(x, y) = dot(slope, slope) > 0 ? normalize(slope) : float3{};
    }
}

void render(Image<uchar4> &picture, const Surface &surface, const Pose &pose) {
#pragma tornado parallel
  for (int y = 0; y < picture.height(); ++y)
    for (int x = 0; x < picture.width(); ++x) {
      const float3 normal = surface.normals(x, y);
      uchar3 colour = {24, 24, 32};
      if (normal != float3{}) {
        const float facing = dot(normal, normalize(translation(pose) - surface.points(x, y)));
        colour = convert<unsigned char>((0.3F + 0.7F * std::abs(facing)) * (215 - 40 * normal));
      }
      picture(x, y) = {colour.x, colour.y, colour.z, 255};
    }
}

} // namespace kfusion
