// Eigen's decompositions raise no question of the order of evaluation, and run on the device.
// packages: eigen3
#include <Eigen/Dense>
#include <cstdio>
#include <vector>

int main() {
  const int n = 20;
  std::vector<Eigen::Matrix3d> matrices(n);
  std::vector<double> solved(n), largest(n);
  for (Eigen::Matrix3d &matrix : matrices)
    matrix.setRandom();
#pragma tornado parallel
  for (int i = 0; i < n; i++) {
    const Eigen::Vector3d x = matrices[i].fullPivLu().solve(Eigen::Vector3d(1, 2, 3));
    solved[i] = x[0];
  }
  std::printf("%.6f\n", solved[0]);
#pragma tornado parallel
  for (int i = 0; i < n; i++)
    largest[i] = Eigen::JacobiSVD<Eigen::Matrix3d>(matrices[i]).singularValues()[0];
  for (int i = 0; i < n; i++)
    std::printf("%.6f %.6f\n", solved[i], largest[i]);
}
