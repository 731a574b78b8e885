// Neighbouring loops fuse whatever their counters are called.
// max-launches: 1
#include <stdio.h>
enum { N = 20000 };
static int b[N], c[N];
int main(void) {
#pragma tornado parallel
  for (int i = 0; i < N; i++)
    b[i] = i + 1;
#pragma tornado parallel
  for (int j = 0; j < N; j++)
    c[j] = b[j] * 2;
  printf("%d\n", c[N - 1]);
}
