/* The pressure solver of the Himeno benchmark: Jacobi steps of a 19-point stencil on a grid of
 * SIZE x SIZE x 2 SIZE points. It checks that the residual falls, and prints it.
 *
 *   tornado-cc -O3 --tornado-auto himeno.c -o himeno
 *   ./himeno [SIZE [ROUNDS]]
 *
 * It prints the time of the last round, so a second one leaves out the start of a device.
 */
#include "stopwatch.h"

#include <stdio.h>
#include <stdlib.h>

enum { STEPS = 100 };
/* The arrays, which lie one after the other. */
enum { PRESSURE, NEXT, SOURCE, BOUNDARY, A, B = A + 4, C = B + 3, ARRAYS = C + 3 };

static void set_up(int n, float *grids) {
  const long cells = 2L * n * n * n;
  for (int array = NEXT; array < ARRAYS; array++)
    for (long at = 0; at < cells; at++)
      grids[array * cells + at] =
          array == A + 3 ? 1.0F / 6 : (float)(array >= BOUNDARY && (array < B || array >= C));
  for (int i = 0; i < n; i++)
    for (int at = 0; at < 2 * n * n; at++)
      grids[i * 2L * n * n + at] = (float)(i * i) / (float)((n - 1) * (n - 1));
}

static double step(int n, float *grids) {
  const int row = 2 * n, plane = n * row;
  const long cells = (long)n * plane;
  const float *a = grids + A * cells, *b = grids + B * cells, *c = grids + C * cells;
  const float *source = grids + SOURCE * cells, *boundary = grids + BOUNDARY * cells;
  float *p = grids, *next = grids + NEXT * cells;
  double residual = 0;
  for (int i = 1; i < n - 1; i++)
    for (int j = 1; j < n - 1; j++)
      for (int k = 1; k < row - 1; k++) {
        const int at = i * plane + j * row + k;
        const float along =
            a[at] * p[at + plane] + a[cells + at] * p[at + row] + a[2 * cells + at] * p[at + 1];
        const float across =
            b[at] * (p[at + plane + row] - p[at + plane - row] - p[at - plane + row] +
                     p[at - plane - row]) +
            b[cells + at] *
                (p[at + row + 1] - p[at - row + 1] - p[at + row - 1] + p[at - row - 1]) +
            b[2 * cells + at] *
                (p[at + plane + 1] - p[at - plane + 1] - p[at + plane - 1] + p[at - plane - 1]);
        const float behind =
            c[at] * p[at - plane] + c[cells + at] * p[at - row] + c[2 * cells + at] * p[at - 1];
        const float change =
            ((along + across + behind + source[at]) * a[3 * cells + at] - p[at]) * boundary[at];
        residual += change * change;
        next[at] = p[at] + 0.8F * change;
      }
  for (int i = 1; i < n - 1; i++)
    for (int j = 1; j < n - 1; j++)
      for (int k = 1; k < row - 1; k++)
        p[i * plane + j * row + k] = next[i * plane + j * row + k];
  return residual;
}

int main(int argc, char **argv) {
  const long size = argc > 1 ? strtol(argv[1], NULL, 10) : 256,
             rounds = argc > 2 ? strtol(argv[2], NULL, 10) : 1;
  if (size < 4 || size > 512 || rounds < 1) {
    fprintf(stderr, "usage: himeno [SIZE [ROUNDS]], with a size from 4 to 512\n");
    return 2;
  }
  const int n = (int)size;
  float *grids = malloc(sizeof *grids * ARRAYS * 2 * n * n * n);
  if (!grids) {
    fprintf(stderr, "himeno: there is no memory for a grid of size %d\n", n);
    return 2;
  }
  double seconds = 0, first = 0, last = 0;
  for (long round = 0; round < rounds; round++) {
    set_up(n, grids);
    const double start = seconds_with_data_on_host();
    first = step(n, grids);
    for (int done = 1; done < STEPS; done++)
      last = step(n, grids);
    seconds = seconds_with_data_on_host() - start;
  }
  const int falls = last > 0 && last < first;
  printf("%d steps: the residual %s to %.3e\ntime: %.3f s\n", STEPS,
         falls ? "falls" : "DOES NOT FALL", last, seconds);
  free(grids);
  return !falls;
}
