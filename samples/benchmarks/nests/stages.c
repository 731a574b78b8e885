// A step of Burgers' equation for each of six long fields. One inner loop puts the fluxes in a
// temporary and finds the greatest speed, which sets the time step for the other. SIZE is a field's
// length.
#include "../program.h"

enum { FIELDS = 6 };

static void advance(int fields, int n, const double *in, double *flux, double *out) {
#pragma tornado parallel
  for (int f = 0; f < fields; f++) {
    const double *u = in + f * n;
    double fastest = 0;
    for (int i = 0; i < n; i++) {
      flux[i] = 0.5 * u[i] * u[i];
      fastest = u[i] > fastest ? u[i] : fastest;
    }
    const double step = 0.9 / fastest;
    out[f * n] = u[0];
    for (int i = 1; i < n; i++)
      out[f * n + i] = u[i] - step * (flux[i] - flux[i - 1]);
  }
}

int main(int argc, char **argv) {
  Benchmark benchmark = benchmark_start(argc, argv, 1 << 23, 1 << 27);
  const int n = benchmark.size, cells = FIELDS * n;
  double *in = random_doubles(cells, 1, 1, 2), *out = unwritten_doubles(cells);
  double *flux = unwritten_doubles(n);
  // Each field has a greatest speed of its own, in a single place.
  for (int f = 0; f < FIELDS; f++)
    in[f * n + sample_at(f, n)] = 3 + f;

  REPEAT(&benchmark, advance, FIELDS, n, in, flux, out);

  bool correct = true;
  for (int s = 0; s < SAMPLES; s++) {
    const int at = sample_at(s, cells), f = at / n;
    const double u = in[at], upwind = at % n ? in[at - 1] : u;
    correct &= is_close(out[at], u - 0.45 / (3 + f) * (u + upwind) * (u - upwind));
  }
  return benchmark_finish(&benchmark, checksum_of(out, cells), correct);
}
