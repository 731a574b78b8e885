// Extremes keep their sequential NaNs and zeros through changes of precision, in fields, behind an
// index and in shared elements.
// expect: mixed
// fallback: order
// tornado-flags: --tornado-strict
// Oclgrind takes the plain load before an atomic extreme for a race.
// oclgrind: no
#include "special-values.h"

enum { N = 1500, ROWS = 30 };
static double x[N];

int main(void) {
  for (int kind = 0; kind < PATTERNS; kind++) {
    for (int i = 0; i < N; i++)
      x[i] = pattern(kind, i, N);
    struct {
      float most, least;
      double whole;
    } box = {-500, 500, NAN};
#pragma tornado parallel
    for (int i = 0; i < N; i++) {
      box.most = MAX(box.most, x[i]);
      box.least = MIN((float)-x[i], box.least);
      box.whole = MAX(box.whole, i % 77);
    }
    show(box.most), show(box.least), show(box.whole);

    int first = 0, last = 0;
#pragma tornado parallel
    for (int i = 0; i < N; i++)
      if (x[i] > x[first])
        first = i;
#pragma tornado parallel
    for (int i = 0; i < N; i++)
      if (!(x[i] < x[last]))
        last = i;

    // The inner loop has no count, so that it is no dimension.
    double ragged = -500;
#pragma tornado parallel
    for (int i = 0; i < ROWS; i++)
      for (int j = i * (N / ROWS); j < N && (j == i * (N / ROWS) || j % (N / ROWS)); j++)
        ragged = MAX(ragged, x[j]);
    show(ragged);

    double shared[2] = {-500, -500};
#pragma tornado parallel
    for (int i = 0; i < N; i++)
      shared[i & 1] = shared[i & 1] <= x[i] ? x[i] : shared[i & 1];
    show(shared[0]), show(shared[1]);
    printf(" %d %d\n", first, last);
  }
  return 0;
}
