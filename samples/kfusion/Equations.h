// The least-squares problem of one step of tracking.
#ifndef KFUSION_EQUATIONS_H
#define KFUSION_EQUATIONS_H

#include "Camera.h"

#include <optional>

namespace kfusion {

/// Sums over all matched pixels. Each has an error e, and the derivatives J of that error by a
/// small turn and a small shift of the camera.
struct Equations {
  /// The blocks of J^T J.
  float3x3 turnTurn, turnShift, shiftShift;
  /// The halves of J^T e.
  float3 turnError, shiftError;
  float squaredError, matches;
};

struct Motion {
  float3 turn, shift;
};

/// The motion with the least error. There is none if the matches leave a direction free.
std::optional<Motion> solve(const Equations &equations);

} // namespace kfusion

#endif
