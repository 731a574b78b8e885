// The work on images and on the volume. Schedules.cpp does it with marked loops, and
// opencl/ByHand.cpp with hand-written kernels. A program links one of the two.
#ifndef KFUSION_PIPELINE_H
#define KFUSION_PIPELINE_H

#include "Camera.h"
#include "Equations.h"

#include <cstdint>
#include <memory>

namespace kfusion {

/// Depths from the sensor, in `unitsPerMetre`.
using Frame = Image<std::uint16_t>;

/// Level 0 of the pyramid has half the sensor's width and height, and each next one half again.
inline int2 extentAt(int level) { return int2{sensorWidth, sensorHeight} / (2 << level); }

inline Camera cameraAt(int level, Camera sensor) {
  return level == 0 ? sensor.thinned() : cameraAt(level - 1, sensor).averaged();
}

class Pipeline {
public:
  virtual ~Pipeline() = default;

  /// Builds the pyramid from what the frame now holds.
  virtual void preprocess() = 0;
  /// Matches a level of the pyramid with the model, supposing that the camera is at `pose`.
  virtual Equations match(int level, const Pose &pose) = 0;
  /// Adds the frame to the volume, casts the model from `pose`, and renders it.
  virtual void fuse(const Pose &pose) = 0;

  /// What `fuse` rendered last.
  virtual Image<uchar4> liveView() = 0;
  /// Renders the volume for any camera.
  virtual Image<uchar4> photograph(const Pose &pose, Camera camera, int2 extent) = 0;
};

/// The pipeline refers to `frame`. Its volume is empty, and its kernels are built.
std::unique_ptr<Pipeline> makePipeline(const Frame &frame, Camera sensor);

} // namespace kfusion

#endif
