// Java Grande's Series: the Fourier coefficients of (x + 1)^x between 0 and 2, by the trapezoid
// rule. All the time goes into pow, sin and cos. SIZE is the number of pairs of coefficients.
#include "grande.h"

#include <math.h>

// The suite's rule takes 1,000 steps, but leaves out the point before the last. Its published
// results depend on that.
enum { STEPS = 1000, INNER_POINTS = STEPS - 2 };

static double curve(double x) { return pow(x + 1, x); }

static void series(int n, double *cosines, double *sines) {
  const double step = 2.0 / STEPS;
  ACC(parallel loop present(cosines [0:1], sines [0:1]))
  TARGET_FOR()
  OMP_FOR()
#pragma tornado parallel
  for (int i = 0; i < n; i++) {
    const double omega = M_PI * i;
    double a = (curve(0) + curve(2) * cos(2 * omega)) / 2, b = curve(2) * sin(2 * omega) / 2;
    ACC(loop seq)
    for (int k = 1; k <= INNER_POINTS; k++) {
      const double x = k * step;
      a += curve(x) * cos(omega * x);
      b += curve(x) * sin(omega * x);
    }
    cosines[i] = a * (i == 0 ? step / 2 : step);
    sines[i] = b * step;
  }
}

int main(int argc, char **argv) {
  Benchmark benchmark = grande_start(argc, argv, (int[]){10000, 100000, 1000000}, 1 << 22);
  const int n = benchmark.size;
  double *cosines = unwritten_doubles(n), *sines = unwritten_doubles(n);

  DATA_OUT(cosines [0:n], sines [0:n])
  REPEAT(&benchmark, series, n, cosines, sines);

  static const double published[4][2] = {{2.8729524964837996, 0},
                                         {1.1161046676147888, -1.8819691893398025},
                                         {0.34429060398168704, -1.1645642623320958},
                                         {0.15238898702519288, -0.8143461113044298}};
  bool correct = true;
  for (int i = 0; i < n && i < 4; i++)
    correct &= is_close(cosines[i], published[i][0]) && is_close(sines[i], published[i][1]);
  // At these points, the frequencies i and i + STEPS look alike, and STEPS - i is their mirror.
  for (int i = 1; i < n; i++) {
    const int alike = i > STEPS ? (i - 1) % STEPS + 1 : i < STEPS ? STEPS - i : 0;
    if (alike < n)
      correct &= fabs(cosines[i] - cosines[alike] * (alike ? 1 : 2)) < 1e-7 &&
                 fabs(sines[i] - sines[alike] * (i > STEPS ? 1 : -1)) < 1e-7;
  }
  return benchmark_finish(&benchmark, checksum_of(cosines, n) + checksum_of(sines, n), correct);
}
