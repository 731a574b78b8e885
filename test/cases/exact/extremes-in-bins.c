// Extremes in shared elements are the sequential ones. Where NaNs or zeros make their order show,
// the host runs the loop again.
// expect: mixed
// fallback: order, unproved
// tornado-flags: --tornado-strict
// Oclgrind takes the plain load before an atomic extreme for a race.
// oclgrind: no
// min-device-runs: 8
#include "special-values.h"

enum { N = 2003, BINS = 3 };
static double x[N];

int main(void) {
  for (int kind = 0; kind < PATTERNS; kind++) {
    double taking[BINS] = {-500, -0.0, NAN}, skipping[BINS] = {-500, -0.0, NAN};
    for (int i = 0; i < N; i++)
      x[i] = pattern(kind, i, N);
#pragma tornado parallel
    for (int i = 0; i < N; i++)
      taking[i % BINS] = MAX(taking[i % BINS], x[i]);
#pragma tornado parallel
    for (int i = 0; i < N; i++)
      if (x[i] > skipping[i % BINS])
        skipping[i % BINS] = x[i];

    // Comparisons that differ among themselves are left to the host in the same way.
    double mixed = kind % 2 ? NAN : -500;
    int at = -1;
#pragma tornado parallel
    for (int i = 0; i < N; i++) {
      if (x[i] > mixed)
        at = i;
      mixed = MAX(mixed, x[i]);
    }
    double first = -500, skipped = NAN;
#pragma tornado parallel
    for (int i = 0; i < N; i++)
      first = isnan(first) || first > x[i] ? first : x[i];
#pragma tornado parallel
    for (int i = 0; i < N; i++)
      if (isnan(skipped) || x[i] > skipped)
        skipped = x[i];
    show(first), show(skipped);
    for (int bin = 0; bin < BINS; bin++)
      show(taking[bin]), show(skipping[bin]);
    show(mixed);
    printf(" at %d\n", at);
  }
  return 0;
}
