// The assignment step of k-means: finds the nearest centre of each point. SIZE is the number of
// points, and there are more centres for more of them.
#include "program.h"

#include <math.h>

ACC(routine seq)
static float distance(const float *a, const float *b) {
  const float dx = a[0] - b[0], dy = a[1] - b[1], dz = a[2] - b[2];
  return dx * dx + dy * dy + dz * dz;
}

static void assign(int n, int k, const float *points, const float *centres, int *nearest) {
  ACC(parallel loop present(points [0:1], centres [0:1], nearest [0:1]))
  TARGET_FOR()
  OMP_FOR()
#pragma tornado parallel
  for (int i = 0; i < n; i++) {
    float best = INFINITY;
    int choice = 0;
    ACC(loop seq)
    for (int c = 0; c < k; c++) {
      const float d = distance(&points[3 * i], &centres[3 * c]);
      if (d < best) {
        best = d;
        choice = c;
      }
    }
    nearest[i] = choice;
  }
}

int main(int argc, char **argv) {
  Benchmark benchmark = benchmark_start(argc, argv, 1 << 22, 1 << 28);
  const int n = benchmark.size, k = 1 + (int)sqrt(n) / 8;
  float *points = random_floats(3L * n, 1, 0, 1), *centres = random_floats(3L * k, 2, 0, 1);
  int *nearest = allocate(n, sizeof *nearest);

  DATA_IN(points [0:3 * n], centres [0:3 * k])
  DATA_OUT(nearest [0:n])
  REPEAT(&benchmark, assign, n, k, points, centres, nearest);

  // Rounding may decide a near tie either way, so distances are compared, and not choices.
  double checksum = 0;
  for (int i = 0; i < n; i++)
    checksum += distance(&points[3 * i], &centres[3 * nearest[i]]);
  bool correct = true;
  for (int s = 0; s < SAMPLES; s++) {
    const int i = sample_at(s, n);
    const float chosen = distance(&points[3 * i], &centres[3 * nearest[i]]);
    for (int c = 0; c < k; c++)
      correct &= chosen <= 1.0001F * distance(&points[3 * i], &centres[3 * c]);
  }
  return benchmark_finish(&benchmark, checksum, correct);
}
