// A multigrid smoother: a 27-point stencil whose rows share their sums through two scratch rows.
// SIZE is the side of the cube.
#include "../program.h"

enum { MAX_SIDE = 512 };

// A neighbour's weight depends on the number of axes along which it is displaced.
static void smooth(int n, const double *weight, const double *in, double *out) {
  const int plane = n * n;
  double faces[MAX_SIDE], edges[MAX_SIDE];
#pragma tornado parallel
  for (int z = 1; z < n - 1; z++)
    for (int y = 1; y < n - 1; y++) {
      const int row = z * plane + y * n;
      for (int x = 0; x < n; x++) {
        const int at = row + x;
        faces[x] = in[at - n] + in[at + n] + in[at - plane] + in[at + plane];
        edges[x] =
            in[at - plane - n] + in[at - plane + n] + in[at + plane - n] + in[at + plane + n];
      }
      for (int x = 1; x < n - 1; x++) {
        const int at = row + x;
        out[at] = weight[0] * in[at] + weight[1] * (in[at - 1] + in[at + 1] + faces[x]) +
                  weight[2] * (edges[x] + faces[x - 1] + faces[x + 1]) +
                  weight[3] * (edges[x - 1] + edges[x + 1]);
      }
    }
}

static double smoothed(int n, const double *weight, const double *cell) {
  double sum = 0;
  for (int z = -1; z <= 1; z++)
    for (int y = -1; y <= 1; y++)
      for (int x = -1; x <= 1; x++)
        sum += weight[z * z + y * y + x * x] * cell[(z * n + y) * n + x];
  return sum;
}

int main(int argc, char **argv) {
  Benchmark benchmark = benchmark_start(argc, argv, 400, MAX_SIDE);
  const int n = benchmark.size, cells = n * n * n;
  // The output starts at a value that the stencil cannot give, and its border must keep it.
  double *in = random_doubles(cells, 1, 0, 1), *out = random_doubles(cells, 2, -1, -1);
  double *weight = random_doubles(4, 3, 0.01, 0.1);

  REPEAT(&benchmark, smooth, n, weight, in, out);

  bool correct = true;
  for (int s = 0; s < SAMPLES; s++) {
    const int at = sample_at(s, cells), z = at / n / n, y = at / n % n, x = at % n;
    const bool inside = z > 0 && z < n - 1 && y > 0 && y < n - 1 && x > 0 && x < n - 1;
    correct &= is_close(out[at], inside ? smoothed(n, weight, &in[at]) : -1);
  }
  return benchmark_finish(&benchmark, checksum_of(out, cells), correct);
}
