// Without -fopenmp a loop is sequential, so even its private variables end with their last values.
// tornado-flags: --tornado-from=openmp
#include <stdio.h>

enum { N = 4096 };
static int a[N];

int main(void) {
  int t = 0, offset = 5, pair[2] = {0, 0}, scratch[30], hits = 3;
#pragma omp parallel for private(t, offset, pair, scratch) reduction(+ : hits)
  for (int i = 0; i < N; i++) {
    t = i + offset;
    pair[0] = t, pair[1] = -t;
    for (int k = 0; k < 30; k++) scratch[k] = k * i;
    a[i] = pair[0] * 2 + pair[1] + scratch[i % 30];
    hits = 1;
  }
  printf("%d %d %d %d\n", t, pair[1], a[77], hits);
}
