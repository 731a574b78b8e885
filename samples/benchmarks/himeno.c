// An iteration of Himeno's problem: Jacobi relaxation of a pressure equation with a 19-point
// stencil and a residual, and then a copy of the new pressure. The copy goes to a second grid, so
// that every call gives the same result. The grid is SIZE by SIZE by twice SIZE.
#include "program.h"

static const float omega = 0.8F;

// `a` has four grids of coefficients, one after the other, and `b` and `c` have three each.
static void relax(int ni, int nj, int nk, const float *a, const float *b, const float *c,
                  const float *source, const float *boundary, const float *p, float *work,
                  float *next, double *residual) {
  const int plane = nj * nk, cells = ni * plane;
  double squares = 0;
  ACC(parallel loop collapse(3) reduction(+ : squares)
          present(a [0:1], b [0:1], c [0:1], source [0:1], boundary [0:1], p [0:1], work [0:1]))
  TARGET_FOR(collapse(3) reduction(+ : squares))
  OMP_FOR(reduction(+ : squares))
#pragma tornado parallel
  for (int i = 1; i < ni - 1; i++)
    for (int j = 1; j < nj - 1; j++) {
      OMP(simd reduction(+ : squares))
      for (int k = 1; k < nk - 1; k++) {
        const int at = i * plane + j * nk + k;
        const float sum =
            a[at] * p[at + plane] + a[cells + at] * p[at + nk] + a[2 * cells + at] * p[at + 1] +
            b[at] * (p[at + plane + nk] - p[at + plane - nk] - p[at - plane + nk] +
                     p[at - plane - nk]) +
            b[cells + at] * (p[at + nk + 1] - p[at - nk + 1] - p[at + nk - 1] + p[at - nk - 1]) +
            b[2 * cells + at] *
                (p[at + plane + 1] - p[at - plane + 1] - p[at + plane - 1] + p[at - plane - 1]) +
            c[at] * p[at - plane] + c[cells + at] * p[at - nk] + c[2 * cells + at] * p[at - 1] +
            source[at];
        const float change = (sum * a[3 * cells + at] - p[at]) * boundary[at];
        squares += change * change;
        work[at] = p[at] + omega * change;
      }
    }
  ACC(parallel loop collapse(3) present(work [0:1], next [0:1]))
  TARGET_FOR(collapse(3))
  OMP_FOR()
#pragma tornado parallel
  for (int i = 1; i < ni - 1; i++)
    for (int j = 1; j < nj - 1; j++)
      for (int k = 1; k < nk - 1; k++)
        next[i * plane + j * nk + k] = work[i * plane + j * nk + k];
  *residual = squares;
}

static double change_at(int at, const int *steps, int cells, const float *a, const float *b,
                        const float *c, const float *source, const float *boundary,
                        const float *p) {
  double sum = source[at];
  for (int axis = 0; axis < 3; axis++) {
    const int u = steps[axis], v = steps[(axis + 1) % 3], own = axis * cells + at;
    sum += a[own] * p[at + u] + c[own] * p[at - u] +
           b[own] * (p[at + u + v] - p[at + u - v] - p[at - u + v] + p[at - u - v]);
  }
  return (sum * a[3 * cells + at] - p[at]) * boundary[at];
}

int main(int argc, char **argv) {
  Benchmark benchmark = benchmark_start(argc, argv, 256, 512);
  const int ni = benchmark.size, nj = ni, nk = 2 * ni, cells = ni * nj * nk;
  float *a = random_floats(4L * cells, 1, 0.3F, 0.5F), *b = random_floats(3L * cells, 2, 0, 0.1F);
  float *c = random_floats(3L * cells, 3, 0.3F, 0.5F), *source = random_floats(cells, 4, 0, 1);
  float *boundary = random_floats(cells, 5, 0.5F, 1), *p = random_floats(cells, 6, 0, 1);
  float *work = allocate(cells, sizeof *work), *next = random_floats(cells, 6, 0, 1);
  double residual = 0;

  DATA_IN(a [0:4 * cells], b [0:3 * cells], c [0:3 * cells])
  DATA_IN(source [0:cells], boundary [0:cells], p [0:cells])
  DATA_SCRATCH(work [0:cells])
  DATA_INOUT(next [0:cells])
  REPEAT(&benchmark, relax, ni, nj, nk, a, b, c, source, boundary, p, work, next, &residual);

  double moved = 0;
  for (int at = 0; at < cells; at++)
    moved += (next[at] - p[at]) * (next[at] - p[at]);
  bool correct = is_close_float(residual, moved / (omega * omega));
  const int steps[] = {nj * nk, nk, 1};
  for (int s = 0; s < SAMPLES && ni > 2; s++) {
    const int inner = sample_at(s, (ni - 2) * (nj - 2) * (nk - 2)), row = inner / (nk - 2);
    const int at = ((1 + row / (nj - 2)) * nj + 1 + row % (nj - 2)) * nk + 1 + inner % (nk - 2);
    const double change = change_at(at, steps, cells, a, b, c, source, boundary, p);
    correct &= is_close_float(next[at], p[at] + omega * change);
  }
  return benchmark_finish(&benchmark, checksum_of_floats(next, cells), correct);
}
