// Each kind of plan gives FFTW's result, and leaves the gaps and its input alone.
// RUN: %{scratch} && tornado-gcc -O1 --tornado-libraries %s -o wrapped -lfftw3 -lfftw3f -lm
// RUN: TORNADO_PROFILE=profile.json TORNADO_LOG=fallback ./wrapped 2> log
// RUN: FileCheck --check-prefix=LOG %s < log && %{runs} profile.json | FileCheck %s
//
// CHECK: fftw_execute: 10 on the device, 3 on the host
// CHECK: fftw_execute_dft: 1 on the device, 0 on the host
// CHECK: fftwf_execute: 1 on the device, 0 on the host
#include <fftw3.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { SIZE = 1024 };

// The input, the output, and both as they should be afterwards.
static fftw_complex data[2][SIZE], expected[2][SIZE];

// The tests of this file would prove nothing against a wrapped function.
void __real_fftw_execute(fftw_plan plan);

static void fill(void) {
  for (int i = 0; i < 2 * SIZE; i++) {
    data[i / SIZE][i % SIZE][0] = sin(i * i);
    data[i / SIZE][i % SIZE][1] = cos(3 * i);
  }
}

static void compare(int line, double tolerance) {
  for (int i = 0; i < 2 * SIZE; i++) {
    const double *got = data[i / SIZE][i % SIZE], *wanted = expected[i / SIZE][i % SIZE];
    if (!(hypot(got[0] - wanted[0], got[1] - wanted[1]) < tolerance)) {
      printf("line %d: element %d is %g instead of %g\n", line, i, got[0], wanted[0]);
      exit(1);
    }
  }
}

static void expect(fftw_plan plan) {
  fill();
  __real_fftw_execute(plan);
  memcpy(expected, data, sizeof data);
  fill();
}

static void check(int line, fftw_plan plan) {
  expect(plan);
  fftw_execute(plan);
  compare(line, 1e-11);
  fftw_destroy_plan(plan);
}
#define TRY(plan) check(__LINE__, plan)

static void checkFloats(void) {
  static fftwf_complex narrow[12 * 8];
  fftw_plan wide = fftw_plan_dft_2d(12, 8, data[0], data[0], FFTW_BACKWARD, FFTW_ESTIMATE);
  fftwf_plan plan = fftwf_plan_dft_2d(12, 8, narrow, narrow, FFTW_BACKWARD, FFTW_ESTIMATE);
  expect(wide);
  for (int i = 0; i < 2 * 12 * 8; i++)
    narrow[i / 2][i % 2] = (float)data[0][i / 2][i % 2];
  fftwf_execute(plan);
  for (int i = 0; i < 2 * 12 * 8; i++)
    data[0][i / 2][i % 2] = narrow[i / 2][i % 2];
  compare(__LINE__, 1e-4);
}

int main(void) {
  fftw_complex *in = data[0], *out = data[1];
  const int length[] = {60}, plane[] = {12, 8}, padded[] = {14, 9}, flat[] = {1, 12, 1, 8};
  TRY(fftw_plan_dft_1d(60, in, out, FFTW_FORWARD, FFTW_ESTIMATE));
  TRY(fftw_plan_dft_1d(60, in + 3, in + 3, FFTW_BACKWARD, FFTW_MEASURE));
  TRY(fftw_plan_dft_2d(12, 8, in, out + 1, FFTW_BACKWARD, FFTW_ESTIMATE));
  TRY(fftw_plan_dft_3d(4, 12, 8, in, in, FFTW_FORWARD, FFTW_ESTIMATE));
  TRY(fftw_plan_dft(4, flat, in, out, FFTW_FORWARD, FFTW_ESTIMATE));
  // Rows, columns, columns into rows in place, every third element, and a padded plane.
  TRY(fftw_plan_many_dft(1, length, 5, in, 0, 1, 60, out, 0, 1, 60, -1, FFTW_ESTIMATE));
  TRY(fftw_plan_many_dft(1, length, 5, in, 0, 7, 1, in, 0, 7, 1, 1, FFTW_ESTIMATE));
  TRY(fftw_plan_many_dft(1, length, 5, in, 0, 5, 1, in, 0, 1, 60, 1, FFTW_ESTIMATE));
  TRY(fftw_plan_many_dft(1, length, 5, in, 0, 1, 64, out, 0, 3, 200, -1, FFTW_ESTIMATE));
  TRY(fftw_plan_many_dft(2, plane, 1, in, padded, 1, 0, out, 0, 2, 0, -1, FFTW_ESTIMATE));

  expect(fftw_plan_dft_1d(60, out, in + 4, FFTW_FORWARD, FFTW_ESTIMATE));
  fftw_execute_dft(fftw_plan_dft_1d(60, in, out, FFTW_FORWARD, FFTW_ESTIMATE), out, in + 4);
  compare(__LINE__, 1e-11);
  checkFloats();

  // LOG: call 'fftw_execute' runs on the host: its length 34 has a prime factor above 13
  TRY(fftw_plan_dft_1d(34, in, out, FFTW_FORWARD, FFTW_ESTIMATE));
  // LOG-COUNT-2: call 'fftw_execute' runs on the host: its plan is not for a complex transform
  TRY(fftw_plan_dft_r2c_1d(60, in[0], out, FFTW_ESTIMATE));
  TRY(fftw_plan_dft(4, (const int[]){2, 3, 4, 5}, in, out, FFTW_FORWARD, FFTW_ESTIMATE));
  return 0;
}
