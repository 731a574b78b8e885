// Hand-written kernels from C, which share their data with marked loops.
//
// RUN: %{scratch} && cp %S/Inputs/kernels.cl .
// RUN: tornado-gcc -std=c99 -O2 %{strict} %s -o with-gcc
// RUN: tornado-clang -std=c11 %{strict} -I%{build}/include %s -o with-clang
//
// A CPU device works on the host's memory.
// RUN: ./with-gcc chain slices aliases local structures rows
// RUN: env TORNADO_CHECK=races ./with-gcc chain 2>&1 | grep "races does not cover task 'saxpy'"
// RUN: export TORNADO_PROFILE=run.json
// RUN: ./with-gcc chain && %{totals} run.json device_runs=7 bytes_to_device=0 bytes_to_host=0
//
// RUN: export TORNADO_ZERO_COPY=0
// RUN: ./with-gcc chain && %{totals} run.json device_runs=7 bytes_to_device=0 bytes_to_host=4
// RUN: ./with-clang chain && %{totals} run.json device_runs=7 bytes_to_device=0 bytes_to_host=4
// RUN: ./with-gcc slices
// RUN: %{totals} run.json device_runs=4 bytes_to_device=0 bytes_to_host=4096
// RUN: ./with-gcc aliases
// RUN: %{totals} run.json device_runs=2 bytes_to_device=4096 bytes_to_host=4096
// RUN: ./with-gcc local structures && %{totals} run.json device_runs=3 host_runs=0
// RUN: ./with-gcc rows
// RUN: %{totals} run.json device_runs=3 bytes_to_device=256 bytes_to_host=384
//
// Oclgrind has its own memory, and reports any access outside a buffer.
// RUN: %{simulate} ./with-clang slices aliases local structures rows 2>&1 | count 0
//
// RUN: export TORNADO_LOG=kernels,plan TORNADO_SET=saxpy.mode=out-of-order
// RUN: ./with-gcc chain 2>&1 | FileCheck %s
// CHECK: #[[FILL:[0-9]+]] launch loop 'fill'
// CHECK: kernel 'saxpy' ({{.*}}functions.c:{{[0-9]+}}) runs on {{.*}} as 16x1x1 groups of 64x1x1
// CHECK-NEXT: launch kernel 'saxpy' {{.*}} [after #[[FILL]]]
// CHECK-NOT: warning
#include "../Inputs/expect.h"

#include <string.h>
#include <tornado/opencl.h>

enum { N = 1024, ROWS = 4, COLUMNS = 8 };

struct Body {
  float position, speed;
};
struct Span {
  float time;
  int steps;
};

#define SOURCE tornado_opencl_file("kernels.cl")
TORNADO_OPENCL_KERNEL(saxpy, SOURCE, float *, const float *, float);
TORNADO_OPENCL_KERNEL(negate, SOURCE, float *, const float *);
TORNADO_OPENCL_KERNEL(reverse_groups, SOURCE, int *, struct tornado_local);
TORNADO_OPENCL_KERNEL(transpose, SOURCE, struct tornado_rows, struct tornado_rows);
TORNADO_OPENCL_KERNEL(advance, SOURCE, struct Body *, struct Span, const float *);

static void fill(float *y, float *x) {
#pragma tornado parallel
  for (int i = 0; i < N; i++) {
    x[i] = i;
    y[i] = 1;
  }
}

static void chain(void) {
  float *x = malloc(N * sizeof *x), *y = malloc(N * sizeof *y);
  fill(y, x);
  for (int step = 0; step < 3; step++) {
    TORNADO_LAUNCH(tornado_1d(N), tornado_1d(64), saxpy(tornado_inout(y, N), tornado_in(x, N), 2));
#pragma tornado parallel
    for (int i = 0; i < N; i++)
      y[i] *= 2;
  }
  EXPECT(y[10] == 8 + 28 * 10);
  free(x);
  free(y);
}

/* Pointers into the middle of an array that is on the device, and not aligned for vectors. */
static void slices(void) {
  float *x = malloc(N * sizeof *x), *y = malloc(N * sizeof *y);
  fill(y, x);
  TORNADO_LAUNCH(tornado_1d(64), tornado_1d(64),
                 saxpy(tornado_inout(y + 3, 64), tornado_in(x + 100, 64), 1));
  TORNADO_LAUNCH(tornado_1d(16), tornado_1d(16),
                 negate(tornado_out(y + 501, 64), tornado_in(y + 3, 64)));
  TORNADO_LAUNCH(tornado_1d(1), tornado_1d(1), negate(tornado_out(y, 4), tornado_in(x + 5, 4)));
  TORNADO_LAUNCH(tornado_1d(0), tornado_1d(1), negate(tornado_out(y, 0), tornado_in(x, 0)));
  for (int i = 0; i < N; i++)
    EXPECT(y[i] == (i < 4 ? -5 - i : i < 67 ? 98 + i : i >= 501 && i < 565 ? 400 - i : 1));
  free(x);
  free(y);
}

static void aliases(void) {
  static float x[N];
  for (int i = 0; i < N; i++)
    x[i] = i;
  TORNADO_LAUNCH(tornado_1d(N / 4), tornado_1d(16), negate(tornado_out(x, N), tornado_in(x, N)));
  TORNADO_LAUNCH(tornado_1d(N), tornado_1d(64), saxpy(tornado_inout(x, N), tornado_in(x, N), 2));
  for (int i = 0; i < N; i++)
    EXPECT(x[i] == -3 * i);
}

static void local(void) {
  int values[32];
  for (int i = 0; i < 32; i++)
    values[i] = i;
  TORNADO_LAUNCH(tornado_1d(32), tornado_1d(8),
                 reverse_groups(tornado_inout(values, 32), tornado_local_array(int, 8)));
  for (int i = 0; i < 32; i++)
    EXPECT(values[i] == (i ^ 7));
}

static void structures(void) {
  struct Body bodies[2] = {{1, 2}, {3, 4}};
  struct Span span = {0.5f, 4};
  float wind = 10;
  TORNADO_LAUNCH(tornado_1d(2), tornado_1d(1), advance(tornado_inout(bodies, 2), span, NULL));
  TORNADO_LAUNCH(tornado_1d(2), tornado_1d(1),
                 advance(tornado_inout(bodies, 2), span, tornado_in(&wind, 1)));
  EXPECT(bodies[0].position == 29 && bodies[1].position == 39 && bodies[1].speed == 4);
}

/* Rows that follow each other stay on the device. The others are gathered and scattered. */
static void rows(void) {
  int *apart[ROWS], *together[COLUMNS], *block = malloc(ROWS * COLUMNS * sizeof *block);
  for (int y = ROWS - 1; y >= 0; y--) {
    apart[y] = malloc((COLUMNS + 1) * sizeof **apart);
    for (int x = 0; x <= COLUMNS; x++)
      apart[y][x] = 10 * y + x;
  }
  for (int x = 0; x < COLUMNS; x++)
    together[x] = block + x * ROWS;
  TORNADO_LAUNCH(tornado_2d(COLUMNS, ROWS), tornado_2d(2, 2),
                 transpose(tornado_out_rows(together, COLUMNS, ROWS),
                           tornado_in_rows(apart, ROWS, COLUMNS)));
  int *first = apart[0];
  apart[0] = apart[3];
  apart[3] = first;
  TORNADO_LAUNCH(tornado_2d(ROWS, COLUMNS), tornado_2d(2, 2),
                 transpose(tornado_out_rows(apart, ROWS, COLUMNS),
                           tornado_in_rows(together, COLUMNS, ROWS)));
  EXPECT(first[2] == 32 && first[COLUMNS] == COLUMNS);
  TORNADO_LAUNCH(tornado_2d(ROWS, COLUMNS), tornado_2d(2, 2),
                 transpose(tornado_inout_rows(apart, ROWS, COLUMNS),
                           tornado_in_rows(together, COLUMNS, ROWS)));
  for (int y = 0; y < ROWS; y++)
    for (int x = 0; x < COLUMNS; x++)
      EXPECT(apart[y][x] == 10 * y + x && block[x * ROWS + y] == 10 * y + x);
  for (int y = 0; y < ROWS; y++)
    free(apart[y]);
  free(block);
}

int main(int count, char **names) {
  static const struct {
    const char *name;
    void (*run)(void);
  } tests[] = {{"chain", chain}, {"slices", slices},         {"aliases", aliases},
               {"local", local}, {"structures", structures}, {"rows", rows}};
  for (int given = 1; given < count; given++)
    for (size_t test = 0; test < sizeof tests / sizeof *tests; test++)
      if (strcmp(names[given], tests[test].name) == 0)
        tests[test].run();
  return 0;
}
