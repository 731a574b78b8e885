#include "Tracker.h"

namespace kfusion {
namespace {

constexpr int maxSteps[levelCount] = {10, 5, 4};
// In metres and in radians.
constexpr float negligibleMotion = 1e-5F;
constexpr float maxMeanError = 0.02F, minMatchedShare = 0.15F;

bool fits(const Equations &finest) {
  const int2 extent = extentAt(0);
  return finest.matches >= minMatchedShare * extent.x * extent.y &&
         finest.squaredError <= maxMeanError * maxMeanError * finest.matches;
}

} // namespace

std::optional<Pose> Tracker::align() {
  Pose pose = current;
  Equations equations = {};
  for (int level = levelCount - 1; level >= 0; --level)
    for (int step = 0; step < maxSteps[level]; ++step) {
      equations = pipeline.match(level, pose);
      ++stepCount;
      const std::optional<Motion> motion = solve(equations);
      if (!motion)
        break;
      pose = affine(rotation(motion->turn) * linear_part(pose), translation(pose) + motion->shift);
      if (length(motion->turn) + length(motion->shift) < negligibleMotion)
        break;
    }
  if (!fits(equations))
    return std::nullopt;

  // Thousands of rounded products would leave no rotation. A step of Newton's method restores one.
  const float3x3 axes = linear_part(pose);
  return affine(1.5F * axes - 0.5F * (axes * transpose(axes) * axes), translation(pose));
}

bool Tracker::advance() {
  pipeline.preprocess();
  const std::optional<Pose> found = hasModel ? align() : current;
  if (!found)
    return false;
  current = *found;
  pipeline.fuse(current);
  hasModel = true;
  return true;
}

} // namespace kfusion
