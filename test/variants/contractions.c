// Contractions of any order, layout and size run in tiles, with the bits of the plain build.
// RUN: %{scratch} && gcc -O2 %s -o plain && ./plain > expected
// RUN: tornado-gcc -O2 --tornado-strict %s -o tiled
// RUN: export TORNADO_LOG=kernels TORNADO_ZERO_COPY=0
// RUN: %{offloads} ./tiled 2> log | diff expected - && FileCheck %s < log
// RUN: TORNADO_SET=variant=tiles %{offloads} ./tiled 2> log | diff expected - && FileCheck %s < log
#include <stdio.h>

enum { M = 150, N = 133, K = 77, LEAD = 160 };

static float a[LEAD * LEAD], b[LEAD * LEAD], c[LEAD * LEAD];
static double x[M][K], y[K][N], z[M][N];
static unsigned long sets[M][K];
static int common[M][M], hops[M][M], edges[M][M];

static void show(const char *name, const void *data, size_t bytes) {
  unsigned long hash = 0;
  for (size_t at = 0; at < bytes; at++)
    hash = hash * 31 + ((const unsigned char *)data)[at];
  printf("%s %lu\n", name, hash);
}

// CHECK: loop 'summed'{{.*}}tiles' with
static void summed(int m, int n, int k, const float *left, const float *right, float *out) {
#pragma tornado parallel
  for (int i = 0; i < m; i++)
    for (int j = 0; j < n; j++) {
      float sum = 0;
      for (int l = 0; l < k; l++)
        sum += left[i * LEAD + l] * right[l * LEAD + j];
      out[i * LEAD + j] = sum > 40 ? sum : 2 * out[i * LEAD + j];
    }
}

// CHECK: loop 'transposed'{{.*}}tiles' with{{.*}}-DALONG_0=0 -DALONG_1=1
static void transposed(int m, int n, int k) {
#pragma tornado parallel
  for (int i = 0; i < m; i++)
    for (int j = 1; j < n; j++)
      for (int l = k - 1; l >= 0; l--)
        c[j * LEAD + i] += a[l * LEAD + i] * b[j * LEAD + l];
}

// CHECK: loop 'scaled'{{.*}}tiles' with
static void scaled(double alpha, double beta) {
#pragma tornado parallel
  for (int i = 0; i < M; i++) {
    for (int j = 0; j < N; j++)
      z[i][j] *= beta;
    for (int l = 0; l < K; l++) {
      double factor = alpha * x[i][l];
      for (int j = 0; j < N; j++)
        z[i][j] += factor * y[l][j];
    }
  }
}

// CHECK: loop 'others'{{.*}}tiles' with
// CHECK: loop 'others#2'{{.*}}tiles' with
static void others(void) {
#pragma tornado parallel
  for (int i = 0; i < M; i++)
    for (int j = 0; j < M; j++) {
      common[i][j] = i == j;
      for (int l = 0; l < K; l++)
        common[i][j] += __builtin_popcountl(sets[i][l] & sets[j][l]);
    }
#pragma tornado parallel
  for (int i = 0; i < M; i++)
    for (int j = 0; j < M; j++) {
      int best = edges[i][j];
      for (int l = 0; l < M; l++)
        best = edges[i][l] + edges[l][j] < best ? edges[i][l] + edges[l][j] : best;
      hops[i][j] = best;
    }
}

// Each column reads what the one before it wrote, so columns are no dimension.
// CHECK: loop 'chained'{{.*}}variant '{{(fine|coarse|coarse-lanes|crews|sweep|phases)(-2d)?}}'
static void chained(int m, int n, int k, int back) {
#pragma tornado parallel
  for (int i = 0; i < m; i++)
    for (int j = 1; j < n; j++) {
      float sum = c[i * LEAD + j - back] / 64;
      for (int l = 0; l < k; l++)
        sum += a[i * LEAD + l] * b[l * LEAD + j];
      c[i * LEAD + j] = (int)sum;
    }
}

int main(void) {
  // Small whole numbers, so that no sum depends on fused multiplication.
  for (int i = 0; i < LEAD * LEAD; i++) {
    a[i] = i * 7 % 11 - 4;
    b[i] = i * 5 % 13 - 6;
    c[i] = i % 17;
  }
  for (int i = 0; i < M; i++)
    for (int j = 0; j < M; j++) {
      x[i][j % K] = (i + 3 * j) % 9;
      y[i % K][j % N] = (2 * i + j) % 7;
      z[i][j % N] = i - j;
      sets[i][j % K] = (i + 1) * 0x9e3779b97f4a7c15UL * (j + 3);
      edges[i][j] = 1 + (i * 31 + j * 17) % 101;
    }
  summed(M, N, K, a, b, c);
  show("summed", c, sizeof c);
  transposed(M, N, K);
  show("transposed", c, sizeof c);
  scaled(2, 0.5);
  show("scaled", z, sizeof z);
  others();
  show("common", common, sizeof common);
  show("hops", hops, sizeof hops);
  chained(M, N, K, 1);
  show("chained", c, sizeof c);

  // The result is also the left factor, so a row's later columns see its earlier ones.
  // CHECK: loop 'summed'{{.*}}variant '{{(fine|coarse|coarse-lanes|crews|sweep|phases)(-2d)?}}'
  for (int i = 0; i < LEAD * LEAD; i++)
    b[i] = i % 61 == 0;
  summed(M, 20, 20, a, b, a);
  show("aliased", a, sizeof a);
  return 0;
}
