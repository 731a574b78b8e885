// Lanes and crews that share an inner loop keep the NaN or the zero that it does sequentially.
#include "special-values.h"

enum { ROWS = 3 * PATTERNS, COLUMNS = 701 };
static float a[ROWS][COLUMNS], turned[COLUMNS][ROWS], out[ROWS][4];

static float start_of(int row) { return row < PATTERNS ? -500 : row < 2 * PATTERNS ? -0.f : NAN; }

static void print(int count) {
  for (int i = 0; i < ROWS; i++)
    for (int k = 0; k < count; k++)
      show(out[i][k]);
  puts("");
}

int main(void) {
  for (int i = 0; i < ROWS; i++)
    for (int j = 0; j < COLUMNS; j++)
      turned[j][i] = a[i][j] = pattern(i, j, COLUMNS);
#pragma tornado parallel
  for (int i = 0; i < ROWS; i++) {
    float p = start_of(i), q = p, r = -p, s = p;
    for (int j = 0; j < COLUMNS; j++) {
      p = MAX(p, a[i][j]);
      q = MAX(a[i][j], q);
      r = -a[i][j] <= r ? -a[i][j] : r;
      s = MAX(s, a[i][j]);
      s = MAX(a[i][j] - 1, s);
    }
    out[i][0] = p, out[i][1] = q, out[i][2] = r, out[i][3] = s;
  }
  print(4);

#pragma tornado parallel
  for (int i = 0; i < ROWS; i++) {
    float most = start_of(i);
    for (int j = 0; j < COLUMNS; j++)
      most = MAX(most, turned[j][i]);
    out[i][0] = most;
  }
  print(1);

  // The leader of a crew keeps an extreme of its own.
  float worst = 0;
#pragma tornado parallel
  for (int i = 0; i < ROWS; i++) {
    float most = -500;
    for (int j = 0; j < COLUMNS; j++)
      most = MAX(most, a[i][j]);
    worst = MAX(worst, most);
  }
  show(worst);

  // The second loop overwrites what the first may have to read again.
#pragma tornado parallel
  for (int i = 0; i < ROWS; i++) {
    float most = start_of(i);
    for (int j = 0; j < COLUMNS; j++)
      most = MAX(most, a[i][j]);
    for (int j = 0; j < COLUMNS; j++)
      a[i][j] = j;
    out[i][0] = most;
  }
  print(1);
  return 0;
}
