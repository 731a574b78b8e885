// Operands that fill their own results through Eigen's evaluators raise no question of their order,
// and Eigen's own sine and exponential run on the device.
// packages: eigen3
// tolerance: 1e-4
#include <Eigen/Geometry>
#include <cstdio>
#include <vector>
using namespace Eigen;

int main() {
  const int n = 20;
  std::vector<Vector3d> points(n), moved(n);
  std::vector<Array4f> waves(n);
  for (int i = 0; i < n; i++)
    points[i] = Vector3d(i * 0.1, 1, 2 - i * 0.3), waves[i] = Array4f(i * 0.1f, 1, -7, 0.5f);
#pragma tornado parallel
  for (int i = 0; i < n; i++) {
    const Affine3d move = Translation3d(points[i]) * AngleAxisd(0.1 * i, Vector3d::UnitZ());
    moved[i] = move * (points[i].normalized() + points[n - 1 - i].normalized());
    waves[i] = waves[i].sin() + waves[i].exp();
  }
  for (int i = 0; i < n; i++)
    std::printf("%.5f %.5f %.5f %.5f\n", moved[i][0], moved[i][2], waves[i][0], waves[i][2]);
}
