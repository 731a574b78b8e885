// The stages of KinectFusion. Each is one marked loop, and knows nothing of devices or schedules.
#ifndef KFUSION_STAGES_H
#define KFUSION_STAGES_H

#include "Camera.h"
#include "Equations.h"

#include <cstdint>

namespace kfusion {

/// What each pixel sees. Where it sees nothing, the normal is zero.
struct Surface {
  explicit Surface(int2 extent) : points(extent), normals(extent) {}
  Image<float3> points, normals;
};

/// A truncated signed distance to the nearest surface, and how many frames have measured it.
struct Voxel {
  short distance, weight;
};

// Preprocess.cpp. A depth of 0 means that there is none.

/// Takes every second pixel of the sensor's frame, in metres.
void convertDepth(Image<float> &depth, const Image<std::uint16_t> &frame);
/// Smooths noise, but not across edges.
void bilateralFilter(Image<float> &smooth, const Image<float> &depth);
void halve(Image<float> &half, const Image<float> &depth);
/// Finds points and normals, in the camera's coordinates.
void measureSurface(Surface &surface, const Image<float> &depth, Camera camera);

// Track.cpp

/// Matches what the camera has `seen`, if it is at `pose`, with the `model` that was cast from
/// `modelPose`. The error of a match is the distance from the point to the model's tangent plane.
void matchSurfaces(Equations &equations, const Surface &seen, const Pose &pose,
                   const Surface &model, const Pose &modelPose, Camera modelCamera);

// Model.cpp. The volume fills the world from the origin to `volumeMetres` along each axis.

void clearVolume(Volume<Voxel> &volume);
/// Averages a depth image into the volume.
void integrate(Volume<Voxel> &volume, const Image<float> &depth, const Pose &pose, Camera camera);
/// Finds the surface that a camera would see, in the world's coordinates.
void raycast(Surface &surface, const Volume<Voxel> &volume, const Pose &pose, Camera camera);
/// Lights the surface from the camera's place, and tints it by the way that it faces.
void render(Image<uchar4> &picture, const Surface &surface, const Pose &pose);

} // namespace kfusion

#endif
