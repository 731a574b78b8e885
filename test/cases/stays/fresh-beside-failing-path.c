// A temporary that a loop fills is not sent first, although the loop may call exit. When it does,
// the array is as the sequential loop left it.
// max-bytes-to-device: 30000
// min-host-runs: 1
// fallback: failing-path
// expect: mixed
#include <stdio.h>
#include <stdlib.h>

enum { N = 2000, CORNERS = 8 };
static double *corners;

static void report(void) { printf("%.1f %.1f\n", corners[CORNERS * 10], corners[CORNERS * N - 1]); }

int main(void) {
  double *volume = malloc(N * sizeof *volume);
  for (int i = 0; i < N; i++)
    volume[i] = 1 + i % 5;
  atexit(report);
  for (int step = 0;; step++) {
    free(corners);
    corners = calloc(CORNERS * N, sizeof *corners);
    if (step == 5)
      volume[N / 2] = -1;
    double *out = corners;
#pragma tornado parallel
    for (int i = 0; i < N; i++) {
      for (int k = 0; k < CORNERS; k++)
        out[CORNERS * i + k] = volume[i] * k + step;
      if (volume[i] <= 0)
        exit(0);
    }
    printf("%.1f\n", out[CORNERS * N - 1]);
  }
}
