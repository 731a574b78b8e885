#include "Equations.h"

namespace kfusion {

std::optional<Motion> solve(const Equations &equations) {
  constexpr int n = 6;
  double a[n][n], x[n];
  for (int i = 0; i < 3; ++i) {
    for (int j = 0; j < 3; ++j) {
      a[i][j] = equations.turnTurn[i][j];
      a[i][3 + j] = a[3 + j][i] = equations.turnShift[i][j];
      a[3 + i][3 + j] = equations.shiftShift[i][j];
    }
    x[i] = equations.turnError[i];
    x[3 + i] = equations.shiftError[i];
  }

  // Gaussian elimination needs no pivoting here, as J^T J is symmetric and never indefinite.
  const double leastPivot = 1e-6 * equations.matches;
  for (int k = 0; k < n; ++k) {
    if (!(a[k][k] > leastPivot))
      return std::nullopt;
    for (int i = k + 1; i < n; ++i) {
      const double factor = a[i][k] / a[k][k];
      for (int j = k; j < n; ++j)
        a[i][j] -= factor * a[k][j];
      x[i] -= factor * x[k];
    }
  }
  for (int k = n - 1; k >= 0; --k) {
    for (int j = k + 1; j < n; ++j)
      x[k] -= a[k][j] * x[j];
    x[k] /= a[k][k];
  }
  return Motion{convert<float>(double3{x[0], x[1], x[2]}),
                convert<float>(double3{x[3], x[4], x[5]})};
}

} // namespace kfusion
