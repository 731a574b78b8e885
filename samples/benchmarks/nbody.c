// The pull of each body on every other, which is bound by arithmetic. SIZE is the number of bodies.
#include "harness.h"

#include <math.h>
#include <stdlib.h>

// Keeps close encounters finite, and a body's pull on itself zero.
static const double softening = 1e-3;

static void nbody(int n, const double *x, const double *y, const double *z, const double *mass,
                  double *ax, double *ay, double *az) {
#ifdef _OPENMP
#pragma omp parallel for
#else
#pragma tornado parallel
#endif
  for (int i = 0; i < n; i++) {
    double sum_x = 0, sum_y = 0, sum_z = 0;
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
  Benchmark benchmark = benchmark_start(argc, argv, 16384, 1 << 24);
  const int n = benchmark.size;
  double *mass = random_doubles(n, 4, 1, 2);
  double *position[3], *acceleration[3];
  for (int axis = 0; axis < 3; axis++) {
    position[axis] = random_doubles(n, axis + 1, -1, 1);
    acceleration[axis] = unwritten_doubles(n);
  }

  while (benchmark_next_call(&benchmark))
    nbody(n, position[0], position[1], position[2], mass, acceleration[0], acceleration[1],
          acceleration[2]);

  bool correct = true;
  double checksum = 0;
  for (int axis = 0; axis < 3; axis++) {
    correct &= forces_cancel(n, mass, acceleration[axis]);
    checksum += checksum_of(acceleration[axis], n);
    free(position[axis]);
    free(acceleration[axis]);
  }
  free(mass);
  return benchmark_finish(&benchmark, checksum, correct);
}
