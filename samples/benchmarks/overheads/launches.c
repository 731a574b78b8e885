// Time loops of two small launches a step, each of which differs from `fixed` in one way.
// BENCHMARK_CASE names the one to run, and SIZE is the number of steps.
#include "../harness.h"

#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { SIDE = 64, CELLS = SIDE * SIDE, BUFFERS = 8 };

static void add(int n, double *out, const double *in, double term) {
#pragma tornado parallel
  for (int i = 0; i < n; i++)
    out[i] = in[i] + term;
}

static void fixed(double *cells, double *spare, int steps) {
  for (int step = 0; step < steps; step++) {
    add(CELLS, spare, cells, 1);
    add(CELLS, cells, spare, 1);
  }
}

static void temporaries(double *cells, int steps) {
  for (int step = 0; step < steps; step++) {
    double *temporary = malloc(CELLS * sizeof *temporary);
    if (!temporary)
      abort();
    add(CELLS, temporary, cells, 1);
    add(CELLS, cells, temporary, 1);
    free(temporary);
  }
}

static void rotating(double *cells, int steps) {
  double *ring[BUFFERS] = {cells};
  for (int i = 1; i < BUFFERS; i++)
    ring[i] = allocate(CELLS, sizeof *cells);
  for (int turn = 0; turn < 2 * steps; turn++)
    add(CELLS, ring[(turn + 1) % BUFFERS], ring[turn % BUFFERS], 1);
  for (int i = 1; i < BUFFERS; i++)
    free(ring[i]);
}

static void sizes(double *cells, double *spare, int steps) {
  for (int step = 0; step < steps; step++) {
    const int n = CELLS - step % (CELLS / 4);
    add(n, spare, cells, 1);
    add(n, cells, spare, 1);
  }
}

static void add_rows(double **out, double **in) {
#pragma tornado parallel
  for (int y = 0; y < SIDE; y++)
    for (int x = 0; x < SIDE; x++)
      out[y][x] = in[y][x] + 1;
}

static void rows(double *cells, int steps) {
  double *now[SIDE], *next[SIDE];
  for (int y = 0; y < SIDE; y++) {
    now[y] = allocate(SIDE, sizeof *cells);
    next[y] = allocate(SIDE, sizeof *cells);
    memcpy(now[y], &cells[y * SIDE], SIDE * sizeof *cells);
  }
  for (int step = 0; step < steps; step++) {
    add_rows(next, now);
    add_rows(now, next);
  }
  for (int y = 0; y < SIDE; y++) {
    memcpy(&cells[y * SIDE], now[y], SIDE * sizeof *cells);
    free(now[y]);
    free(next[y]);
  }
}

// The host has no use for the sum, so it need not wait for it.
static void reduction(double *cells, double *spare, int steps) {
  for (int step = 0; step < steps; step++) {
    double sum = 0;
#pragma tornado parallel
    for (int i = 0; i < CELLS; i++) {
      spare[i] = cells[i] + 1;
      sum += spare[i];
    }
#pragma tornado parallel
    for (int i = 0; i < CELLS; i++)
      cells[i] = spare[i] + 1e-9 * sum;
  }
}

static void run(const char *name, double *cells, double *spare, int steps) {
  if (strcmp(name, "fixed") == 0) {
    fixed(cells, spare, steps);
  } else if (strcmp(name, "temporaries") == 0) {
    temporaries(cells, steps);
  } else if (strcmp(name, "rotating") == 0) {
    rotating(cells, steps);
  } else if (strcmp(name, "sizes") == 0) {
    sizes(cells, spare, steps);
  } else if (strcmp(name, "rows") == 0) {
    rows(cells, steps);
  } else if (strcmp(name, "reduction") == 0) {
    reduction(cells, spare, steps);
  } else {
    fprintf(stderr, "error: there is no case '%s'\n", name);
    exit(2);
  }
}

int main(int argc, char **argv) {
  Benchmark benchmark = benchmark_start(argc, argv, 2000, INT_MAX / 2);
  const char *name = getenv("BENCHMARK_CASE");
  double *cells = random_doubles(CELLS, 1, 0, 1), *spare = unwritten_doubles(CELLS);
  while (benchmark_next_call(&benchmark))
    run(name ? name : "fixed", cells, spare, benchmark.size);
  return benchmark_finish(&benchmark, checksum_of(cells, CELLS), true);
}
