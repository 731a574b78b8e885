// A loop that is a matrix product, and no other, can run in CLBlast. The numbers are small and
// whole, so that no order of summing changes a bit.
// RUN: %{scratch} && gcc -O1 %s -o plain && ./plain > expected
// RUN: tornado-gcc -O1 --tornado-strict %s -o marked
// RUN: export TORNADO_LOG=kernels
// RUN: TORNADO_SET=library=on %{offloads} ./marked 2> log | diff expected - && FileCheck %s < log
// RUN: TORNADO_PROFILE=profile.json ./marked 2> log | diff expected - && not grep CLBlast log
// RUN: grep -o '"library"' profile.json | count 5
#include <math.h>
#include <stdio.h>

enum { M = 40, N = 35, K = 19, LEAD = 44 };

static double a[LEAD * LEAD], b[LEAD * LEAD], c[LEAD * LEAD];
static float x[M][K], y[N][K], z[M][N];

static void fill(double old) {
  for (int i = 0; i < LEAD * LEAD; i++) {
    a[i] = x[i % M][i % K] = i * 7 % 11 - 4;
    b[i] = y[i % N][i % K] = i * 5 % 13 - 6;
    c[i] = z[i / N % M][i % N] = old * (i % 17 + 1);
  }
}

static void show(void) {
  unsigned long hash = 0;
  for (int i = 0; i < LEAD * LEAD; i++) {
    double sum = c[i] + 3 * z[i / N % M][i % N];
    hash = hash * 31 + (isnan(c[i]) ? 12345 : (long)(4 * c[i])) + (isnan(sum) ? 0 : (long)sum);
  }
  printf("%lu\n", hash);
}

static void overwritten(int m, int n, int k, const double *left, const double *right, double *out) {
#pragma tornado parallel
  for (int i = 0; i < m; i++)
    for (int j = 0; j < n; j++) {
      double sum = 0;
      for (int l = 0; l < k; l++)
        sum += right[l * LEAD + j] * left[i * LEAD + l];
      out[i * LEAD + j] = sum;
    }
}

static void scaledFirst(double alpha, double beta) {
#pragma tornado parallel
  for (int i = 0; i < M; i++) {
    for (int j = 0; j < N; j++)
      c[i * LEAD + j] *= beta;
    for (int l = 0; l < K; l++)
      for (int j = 0; j < N; j++)
        c[i * LEAD + j] += alpha * a[i * LEAD + l] * b[l * LEAD + j];
  }
}

static void scaledLast(float alpha, float beta) {
#pragma tornado parallel
  for (int i = 0; i < M; i++)
    for (int j = 0; j < N; j++) {
      float sum = 0;
      for (int l = 0; l < K; l++)
        sum += x[i][l] * y[j][l];
      z[i][j] = alpha * sum / 2 + beta * z[i][j];
    }
}

static void transposed(void) {
#pragma tornado parallel
  for (int j = 1; j < N; j++)
    for (int i = 2; i < M; i++)
      for (int l = 3; l < K; l++)
        c[i * LEAD + j] -= a[l * LEAD + i] * b[l * LEAD + j];
}

static void others(int stride) {
#pragma tornado parallel name(mixed)
  for (int i = 0; i < M; i++)
    for (int j = 0; j < N; j++)
      for (int l = 0; l < K; l++)
        c[i * LEAD + j] += x[i][l] * y[j][l];
#pragma tornado parallel name(biased)
  for (int i = 0; i < M; i++)
    for (int j = 0; j < N; j++) {
      double sum = a[j];
      for (int l = 0; l < K; l++)
        sum += a[i * LEAD + l] * b[l * LEAD + j];
      c[i * LEAD + j] = sum;
    }
#pragma tornado parallel name(sliding)
  for (int i = 0; i < M; i++)
    for (int j = 0; j < N; j++)
      for (int l = 0; l < K; l++)
        c[i * LEAD + j] += a[i * stride + l] * b[l * LEAD + j];
#pragma tornado parallel name(damped)
  for (int i = 0; i < M; i++)
    for (int j = 0; j < N; j++)
      for (int l = 0; l < K; l++)
        c[i * LEAD + j] = a[i * LEAD + l] * b[l * LEAD + j] - c[i * LEAD + j];
}

int main(void) {
  // CHECK: loop 'overwritten'{{.*}} as a call of CLBlastDgemm
  fill(NAN), overwritten(M, N, K, a + 1, b, c + 2), show();
  // CHECK-NEXT: loop 'scaledFirst'{{.*}} as a call of CLBlastDgemm
  fill(1), scaledFirst(2, -0.5), show();
  // CHECK-NEXT: loop 'scaledLast'{{.*}} as a call of CLBlastSgemm
  fill(1), scaledLast(-4, 3), show();
  // CHECK-NEXT: loop 'transposed'{{.*}} as a call of CLBlastDgemm
  fill(1), transposed(), show();

  // Unlike BLAS, the loop keeps a NaN that it multiplies by 0.
  // CHECK-COUNT-2: loop 'scaledFirst'{{.*}}tiles' with
  fill(NAN), scaledFirst(2, 0), show();
  fill(1), a[5] = NAN, scaledFirst(0, 1), show();
  // CHECK-NEXT: loop 'overwritten'{{.*}}variant '{{(fine|coarse|coarse-lanes|crews|sweep|phases)(-2d)?}}'
  fill(1);
  for (int i = 0; i < LEAD * LEAD; i++)
    b[i] = i % 61 == 0;
  overwritten(M, 20, 20, c, b, c), show();
  // CHECK-NEXT: loop 'mixed'{{.*}}tiles' with
  // CHECK-NEXT: loop 'biased'{{.*}}tiles' with
  // CHECK-NEXT: loop 'sliding'{{.*}}tiles' with
  // CHECK-NEXT: loop 'damped'{{.*}}tiles' with
  fill(1), others(2), show();
  return 0;
}
