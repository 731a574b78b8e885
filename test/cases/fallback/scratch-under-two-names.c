// An iteration reads through one pointer what it has written through another. It is the only
// iteration, so no other one gives the overlap away.
// expect: mixed
// fallback: overlap
// min-host-runs: 1
// min-device-runs: 1
#include <stdio.h>

static void sum_squares(int n, int count, float *work, const float *view, float *sums) {
#pragma tornado parallel
  for (int i = 0; i < n; i++) {
    for (int k = 0; k < count; k++)
      work[k] = (i + k) * (i + k);
    for (int k = 0; k < count; k++)
      sums[i] += view[k];
  }
}

int main(void) {
  static float work[12], other[12] = {1, 2}, sums[1];
  sum_squares(1, 10, work, work + 2, sums);
  sum_squares(1, 10, work, other, sums);
  printf("%g %g\n", sums[0], work[9]);
  return 0;
}
