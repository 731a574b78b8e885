// Where several steps tie for an extreme, a spread loop keeps the place that the sequential one
// keeps: the first under a strict comparison, and the last otherwise. A NaN is never chosen.
// min-work-items: 500
#include <math.h>
#include <stdio.h>

enum { T = 3, C = 3000 };
static int a[T][C];
static float f[T][C];

int main(void) {
  static int first[T], last[T], least[T], untouched[T], downward[T];
  static float weight[T];
  for (int t = 0; t < T; t++)
    for (int i = 0; i < C; i++) {
      a[t][i] = (i + t) * 37 % 101;
      f[t][i] = i % 17 == t ? NAN : (float)((i + 5 * t) * 29 % 53);
    }
#pragma tornado parallel
  for (int t = 0; t < T; t++) {
    int best = -1, where = -1;
    for (int i = 0; i < C; i++)
      if (a[t][i] > best)
        best = a[t][i], where = i;
    first[t] = where;
    best = -1;
    for (int i = 0; i < C; i++)
      if (a[t][i] >= best)
        best = a[t][i], where = i;
    last[t] = where;
    best = 100, where = -7;
    for (int i = 0; i < C; i++)
      if (a[t][i] > best)
        best = a[t][i], where = i;
    untouched[t] = where;
    best = -1;
    for (int i = C - 1; i >= 0; i--)
      if (a[t][i] > best)
        best = a[t][i], where = i;
    downward[t] = where;
    float low = INFINITY, beside = 0;
    for (int i = 0; i < C; i++)
      if (f[t][i] < low)
        low = f[t][i], where = i, beside = (float)a[t][i];
    least[t] = where, weight[t] = beside;
  }
  for (int t = 0; t < T; t++)
    printf("%d %d %d %d %d %g\n", first[t], last[t], untouched[t], downward[t], least[t], weight[t]);
}
