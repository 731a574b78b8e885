// One step of the iterative closest point algorithm. Its sums are a plain loop's accumulations.
#include "Stages.h"

namespace kfusion {

void matchSurfaces(Equations &equations, const Surface &seen, const Pose &pose,
                   const Surface &model, const Pose &modelPose, Camera modelCamera) {
  const float4x4 toModel = rigid_inverse(modelPose);
  Equations sums = {};
#pragma tornado parallel
  for (int y = 0; y < seen.points.height(); ++y)
    for (int x = 0; x < seen.points.width(); ++x) {
      // The closest point is taken to be the one that the model's camera saw in that direction.
      const float3 point = transform_point(pose, seen.points(x, y));
      const float3 inModel = transform_point(toModel, point);
      if (!modelCamera.sees(inModel, model.points.extent()))
        continue;
      const int2 pixel = modelCamera.nearestPixel(inModel);
      const float3 gap = model.points.clamped(pixel) - point, normal = model.normals.clamped(pixel);
      if (dot(gap, gap) > matchDistance * matchDistance ||
          dot(normal, transform_direction(pose, seen.normals(x, y))) < matchCosine)
        continue;

      const float error = dot(normal, gap);
      const float3 lever = cross(point - translation(pose), normal);
      sums.turnTurn += outer(lever, lever);
      sums.turnShift += outer(lever, normal);
      sums.shiftShift += outer(normal, normal);
      sums.turnError += lever * error;
      sums.shiftError += normal * error;
      sums.squaredError += error * error;
      sums.matches += 1;
    }
  equations = sums;
}

} // namespace kfusion
