// The pull of each body on every other, which is bound by arithmetic. SIZE is the number of bodies.
#include "program.h"

#include <math.h>

// Keeps close encounters finite, and a body's pull on itself zero.
static const double softening = 1e-3;

static void nbody(int n, const double *x, const double *y, const double *z, const double *mass,
                  double *ax, double *ay, double *az) {
  ACC(parallel loop present(x [0:1], y [0:1], z [0:1], mass [0:1], ax [0:1], ay [0:1], az [0:1]))
  TARGET_FOR()
  OMP_FOR()
#pragma tornado parallel
  for (int i = 0; i < n; i++) {
    double sum_x = 0, sum_y = 0, sum_z = 0;
    ACC(loop seq)
    for (int j = 0; j < n; j++) {
      const double dx = x[j] - x[i], dy = y[j] - y[i], dz = z[j] - z[i];
      const double squared = dx * dx + dy * dy + dz * dz + softening;
      const double pull = mass[j] / (squared * sqrt(squared));
      sum_x += pull * dx;
      sum_y += pull * dy;
      sum_z += pull * dz;
    }
    ax[i] = sum_x;
    ay[i] = sum_y;
    az[i] = sum_z;
  }
}

// By Newton's third law the forces along an axis cancel, which one wrong body would spoil.
static bool forces_cancel(int n, const double *mass, const double *acceleration) {
  double forward = 0, backward = 0;
  for (int i = 0; i < n; i++) {
    if (acceleration[i] > 0)
      forward += mass[i] * acceleration[i];
    else
      backward -= mass[i] * acceleration[i];
  }
  return is_close(forward, backward) && (n == 1 || forward > 0);
}

int main(int argc, char **argv) {
  Benchmark benchmark = benchmark_start(argc, argv, 65536, 1 << 24);
  const int n = benchmark.size;
  double *mass = random_doubles(n, 4, 1, 2);
  double *x = random_doubles(n, 1, -1, 1), *y = random_doubles(n, 2, -1, 1);
  double *z = random_doubles(n, 3, -1, 1);
  double *ax = unwritten_doubles(n), *ay = unwritten_doubles(n), *az = unwritten_doubles(n);

  DATA_IN(x [0:n], y [0:n], z [0:n], mass [0:n])
  DATA_OUT(ax [0:n], ay [0:n], az [0:n])
  REPEAT(&benchmark, nbody, n, x, y, z, mass, ax, ay, az);

  const bool correct =
      forces_cancel(n, mass, ax) && forces_cancel(n, mass, ay) && forces_cancel(n, mass, az);
  const double checksum = checksum_of(ax, n) + checksum_of(ay, n) + checksum_of(az, n);
  return benchmark_finish(&benchmark, checksum, correct);
}
