// Data stays on the device between marked loops and library calls, and the host's own statements
// and libraries still see current values.
// RUN: %{scratch} && gcc -O1 %s -o plain -lopenblas -lfftw3 -lm && ./plain > expected
// RUN: tornado-gcc -O1 --tornado-strict --tornado-libraries %s -o wrapped -lopenblas -lfftw3 -lm
// RUN: export TORNADO_ZERO_COPY=0
// RUN: TORNADO_LOG=copies %{offloads} ./wrapped 2> log | diff expected -
// RUN: FileCheck --implicit-check-not=copy %s < log
//
// With the calls on the host, with the loops there, on a CPU that works in place, and without room.
// RUN: TORNADO_SET=library=off TORNADO_PROFILE=off.json ./wrapped | diff expected -
// RUN: %{runs} off.json | FileCheck --check-prefix=OFF %s
// RUN: TORNADO_SET=iterate.device=host ./wrapped | diff expected -
// RUN: TORNADO_ZERO_COPY=1 %{offloads} ./wrapped | diff expected -
// RUN: TORNADO_SET=cblas_dgemm.memory_limit=1000 ./wrapped 2> log | diff expected -
// RUN: FileCheck --check-prefix=FULL %s < log
//
// Without the option, the calls are code that Tornado cannot follow.
// RUN: tornado-gcc -O1 %s -o unwrapped -lopenblas -lfftw3 -lm
// RUN: %{offloads} ./unwrapped | diff expected -
//
// OFF: cblas_dgemm: 0 on the device, 9 on the host
// OFF: fftw_execute: 0 on the device, 8 on the host
// OFF: iterate: 4 on the device, 0 on the host
// FULL: warning: call 'cblas_dgemm' runs on the host: its {{[0-9]+}} bytes do not fit
#include <cblas.h>
#include <fftw3.h>
#include <math.h>
#include <stdio.h>

enum { N = 24 };
static double shift[N * N], one[N * N], other[N * N];

static void multiply(const double *a, const double *b, double *c) {
  cblas_dgemm(CblasRowMajor, CblasNoTrans, CblasNoTrans, N, N, N, 1, a, N, b, N, 0, c, N);
}

static void transform(double *data, int sign) {
  fftw_complex *points = (fftw_complex *)data;
  fftw_plan plan = fftw_plan_dft_2d(N, N / 2, points, points, sign, FFTW_ESTIMATE);
  fftw_execute(plan);
  fftw_destroy_plan(plan);
}

static void iterate(void) {
  // CHECK-DAG: copy 4608 bytes of 'A' to
  // CHECK-DAG: copy 4608 bytes of 'B' to
  for (int step = 0; step < 4; step++) {
    multiply(shift, one, other);
    transform(other, FFTW_FORWARD);
    transform(other, FFTW_BACKWARD);
#pragma tornado parallel
    for (int i = 0; i < N * N; i++)
      other[i] = rint(other[i] / (N * N / 2)) + step;
    multiply(other, shift, one);
    // CHECK-COUNT-4: copy 8 bytes of 'B' from
    printf("%g\n", one[step]);
  }
}

int main(void) {
  for (int i = 0; i < N * N; i++) {
    shift[i] = (i / N + 1) % N == i % N;
    one[i] = i % 19;
  }
  iterate();
  // The result lies between the rows of both factors.
  cblas_dgemm(CblasRowMajor, CblasNoTrans, CblasNoTrans, 8, 8, 8, -1, one + 8 * N, N, one + 8, N, 1,
              one + 8 * N + 8, N);
  // A library's function that is not wrapped.
  // CHECK-COUNT-2: copy {{[0-9]+}} bytes of {{.*}} from
  printf("%g\n", cblas_ddot(N * N, one, 1, other, 1));
  return 0;
}
