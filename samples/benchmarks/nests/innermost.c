// A seven-point Laplacian in which only the innermost of three loops is marked. SIZE is the side of
// the cube.
#include "../program.h"

static void laplacian(int n, const double *in, double *out) {
  const int plane = n * n;
  for (int z = 1; z < n - 1; z++)
    for (int y = 1; y < n - 1; y++) {
#pragma tornado parallel
      for (int x = 1; x < n - 1; x++) {
        const int at = z * plane + y * n + x;
        out[at] = in[at - 1] + in[at + 1] + in[at - n] + in[at + n] + in[at - plane] +
                  in[at + plane] - 6 * in[at];
      }
    }
}

int main(int argc, char **argv) {
  Benchmark benchmark = benchmark_start(argc, argv, 400, 1024);
  const int n = benchmark.size, cells = n * n * n;
  // The output starts at a value that the stencil cannot give, and its border must keep it.
  double *in = random_doubles(cells, 1, 0, 1), *out = random_doubles(cells, 2, 7, 7);

  REPEAT(&benchmark, laplacian, n, in, out);

  bool correct = true;
  for (int s = 0; s < SAMPLES; s++) {
    const int at = sample_at(s, cells), z = at / n / n, y = at / n % n, x = at % n;
    const bool inside = z > 0 && z < n - 1 && y > 0 && y < n - 1 && x > 0 && x < n - 1;
    double sum = 0;
    for (int axis = 0, step = 1; inside && axis < 3; axis++, step *= n)
      sum += in[at - step] - 2 * in[at] + in[at + step];
    correct &= is_close(out[at], inside ? sum : 7);
  }
  return benchmark_finish(&benchmark, checksum_of(out, cells), correct);
}
