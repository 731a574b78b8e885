// Many results of one type and one operator, which a group combines column by column. The groups
// are forced so that a CPU has them too, and the sizes make them wider and narrower than the state.
// env: TORNADO_SET=scheme=fine
#include <limits.h>
#include <stdio.h>

enum { MOST = 5000, POWERS = 7 };

static int values[MOST];

static void add_powers(int n) {
  double s0 = 0.5, s1 = 0, s2 = 0, s3 = 0, s4 = 0, s5 = 0, s6 = -3;
#pragma tornado parallel
  for (int i = 0; i < n; i++) {
    double x = values[i] % POWERS;
    s0 += 1;
    s1 += x;
    s2 += x * x;
    s3 += x * x * x;
    s4 += x * i;
    s5 += x * x * i;
    s6 -= i;
  }
  printf("%.1f %.1f %.1f %.1f %.1f %.1f %.1f\n", s0, s1, s2, s3, s4, s5, s6);
}

#define RAISE(most, value) most = (value) > most ? (value) : most

static void find_greatest(int n) {
  int a = INT_MIN, b = INT_MIN, c = 0, d = 7, e = INT_MIN, f = INT_MIN;
#pragma tornado parallel
  for (int i = 0; i < n; i++) {
    RAISE(a, values[i]);
    RAISE(b, -values[i]);
    RAISE(c, values[i] - i);
    RAISE(d, values[i] % 13);
    RAISE(e, values[i] ^ i);
    RAISE(f, -i - 1);
  }
  printf("%d %d %d %d %d %d\n", a, b, c, d, e, f);
}

int main(void) {
  for (int i = 0; i < MOST; i++)
    values[i] = (i * 7919 + 11) % 10007 - 3000;
  const int sizes[] = {3, 8, 257, MOST, MOST};
  for (int at = 0; at < 5; at++) {
    add_powers(sizes[at]);
    find_greatest(sizes[at]);
  }
}
