// In stages, a scratch row that follows cheaply from unchanged arrays is worked out again, and the host still sees its last values.
// flags: -ffp-contract=off
// env: TORNADO_SET=variant=stages TORNADO_LOG=kernels
// stderr: 'flux' recomputed
// stderr: 'kept' recomputed
// stderr: 'before' in the work buffer
// tolerance: 0
#include <stdio.h>

enum { FIELDS = 3, LENGTH = 700 };
static double state[FIELDS * LENGTH], change[FIELDS * LENGTH], kept[LENGTH];

static void differences(int n, double scale, const double *in, double *out) {
#pragma tornado parallel
  for (int field = 0; field < FIELDS; field++) {
    double flux[LENGTH];
    for (int i = 0; i < n; i++)
      flux[i] = scale * in[field * LENGTH + i] * (i + field);
    for (int i = 1; i < n - 2; i++)
      out[field * LENGTH + i] += flux[i + 2] - flux[i - 1];
  }
}

static void keeping(int n) {
#pragma tornado parallel
  for (int field = 0; field < FIELDS; field++) {
    for (int i = 2; i < n; i++)
      kept[i] = state[field * LENGTH + i] + state[field * LENGTH + i - 2];
    for (int i = 3; i < n - 4; i++)
      change[field * LENGTH + i] += kept[i + 4] * kept[i - 1];
  }
}

// Here the second loop overwrites what the row was made from.
static void inPlace(int n) {
#pragma tornado parallel
  for (int field = 0; field < FIELDS; field++) {
    double before[LENGTH];
    for (int i = 0; i < n; i++)
      before[i] = 0.5 * state[field * LENGTH + i];
    for (int i = 1; i < n - 1; i++)
      state[field * LENGTH + i] = before[i - 1] + before[i + 1];
  }
}

int main(void) {
  for (int i = 0; i < FIELDS * LENGTH; i++)
    state[i] = i * 37 % 19 / 16.0;
  for (int n = LENGTH; n > 100; n -= 333) {
    differences(n, 0.25, state, change);
    keeping(n);
    inPlace(n);
    differences(n, 1.0 / 1024, state, state);
    double sum = 0;
    for (int i = 0; i < FIELDS * LENGTH; i++)
      sum += (i % 7 + 1) * (state[i] + change[i] + kept[i % LENGTH]);
    printf("%a\n", sum);
  }
  return 0;
}
