/* scripts/keep-release stores this program's settings and profile for each release. Its results
 * are exact. */
#include <stdio.h>
#include <stdlib.h>
#include <tornado/kernel.h>
#include <tornado/schedule.h>

enum { side = 24, cells = side * side };
static int bins[8];

static void spread(const int *now, int *next) {
#pragma tornado parallel name(spread)
  for (int y = 1; y < side - 1; y++)
    for (int x = 1; x < side - 1; x++)
      next[y * side + x] = (now[y * side + x - 1] + now[y * side + x + side] + y) % 97;
}

static void square(int n, const int *grid, double *product) {
#pragma tornado parallel name(square)
  for (int i = 0; i < n; i++)
    for (int j = 0; j < n; j++) {
      double sum = 0;
      for (int k = 0; k < n; k++) sum += (double)grid[i * n + k] * grid[k * n + j];
      product[i * n + j] = sum;
    }
}

static int halve(void *context) {
  double *values = context;
#pragma tornado parallel name(halve)
  for (int at = 0; at < cells; at++) values[at] /= 2;
  return 0;
}

#pragma tornado kernel
static void mirror(int *grid) {
  TORNADO_LOCAL int row[side];
  row[tornado_local_id(0)] = grid[tornado_global_id(0)];
  tornado_barrier();
  grid[tornado_global_id(0)] = row[side - 1 - tornado_local_id(0)];
}

int main(void) {
  int *now = calloc(cells, sizeof *now), *next = calloc(cells, sizeof *next);
  double *product = calloc(cells, sizeof *product);
  if (!now || !next || !product) return 1;
  for (int at = 0; at < cells; at++) now[at] = at * 31 % 97;

#pragma tornado schedule name(steps)
  for (int step = 0; step < 4; step++) {
    spread(now, next);
    int *spare = now;
    now = next;
    next = spare;
    printf("step %d: %d\n", step, now[cells / 2 + 5]);
  }
  TORNADO_LAUNCH(tornado_1d(cells), tornado_1d(side), mirror(now));
  square(side, now, product);

  tornado_schedule *pipeline = tornado_schedule_create("pipeline");
  tornado_schedule_task(pipeline, "task", halve, product);
  tornado_schedule_stream_out(pipeline, product, cells * sizeof *product);
  if (tornado_schedule_execute(pipeline) != 0) return 1;
  tornado_schedule_destroy(pipeline);

  double total = 0, best = -1;
  int best_at = -1;
#pragma tornado parallel name(summary)
  for (int at = 0; at < cells; at++) {
    total += product[at];
    bins[now[at] % 8]++;
    if (product[at] > best) {
      best = product[at];
      best_at = at;
    }
  }
  printf("total %.1f, best %.1f at %d\n", total, best, best_at);
  for (int bin = 0; bin < 8; bin++) printf("bin %d: %d\n", bin, bins[bin]);
  free(now);
  free(next);
  free(product);
}
