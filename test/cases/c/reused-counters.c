// Variables that several loops share keep their last values wherever something may read them.
// flags: -std=gnu89
#include <stdio.h>

enum { N = 40 };

static int a[N][N];

int main(void) {
  int i, j, t, round, seen = 0;
  j = t = -1;
  for (round = 0; round < 3; round++) {
    seen = seen * 100 + j;
#pragma tornado parallel
    for (i = 0; i < N; i++)
      for (j = 0; j < N - round; j++)
        a[i][j] = t = i * j + round;
    if (round == 1)
      continue;
    if (round == 2)
      break;
    j = t = 5;
  }
  printf("%d %d\n", seen, t);

#pragma tornado parallel
  for (i = 0; i < N; i++)
    for (j = 0; j < i; j++)
      a[i][j] += t = j;
  switch (round) {
  case 1:
    t = 0;
    /* fall through */
  case 2:
    printf("%d\n", t);
  }
  if (round == 7)
    j = 0;
  printf("%d\n", j);

  i = 0;
  for (round = 1; round < 3; round++) {
#pragma tornado parallel
    for (; i < 15 * round; i++)
      a[i][0] += round;
  }
  for (i = 0; i < N; i += 13)
    printf("%d %d\n", a[i][0], a[N - 1][i]);
  return 0;
}
