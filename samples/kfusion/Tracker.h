// Follows the camera from frame to frame.
#ifndef KFUSION_TRACKER_H
#define KFUSION_TRACKER_H

#include "Pipeline.h"

namespace kfusion {

class Tracker {
public:
  Tracker(Pipeline &pipeline, const Pose &start) : pipeline(pipeline), current(start) {}

  /// Finds the pose of the pipeline's frame, and fuses the frame into the volume. If it does not
  /// fit the model, it is left out, the pose stays, and the result is false.
  bool advance();

  const Pose &pose() const { return current; }
  /// How often surfaces have been matched.
  long steps() const { return stepCount; }

private:
  std::optional<Pose> align();

  Pipeline &pipeline;
  Pose current;
  bool hasModel = false;
  long stepCount = 0;
};

} // namespace kfusion

#endif
