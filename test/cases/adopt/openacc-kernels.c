// A kernels region has its independent loops offloaded, and its time loop and its sweep left in order.
// expect: mixed
// fallback: none
// tornado-flags: --tornado-from=openacc
// min-device-runs: 13
#include <stdio.h>

#define THRESHOLD 100
enum { N = 90 };

static unsigned a[N][N], b[N][N], order[N * N];

int main(void) {
  const int n = N;
  for (int i = 0; i < n * n; i++)
    order[i] = i * 13 % (n * n);
#pragma acc data copy(a) create(b)
  {
#pragma acc parallel if (n * n > THRESHOLD)
    {
#pragma acc loop independent
      for (int i = 0; i < n * n; i++)
        a[order[i] / n][order[i] % n] = i;
    }
#pragma acc kernels
    for (int step = 0; step < 6; step++) {
      for (int i = 1; i < n; i++)
        for (int j = 1; j < n; j++)
          b[i][j] = a[i - 1][j] + 2 * a[i][j - 1];
#pragma acc loop
      for (int i = 0; i < n; i++)
        for (int j = 1; j < n; j++)
          a[i][j] = a[i][j - 1] * 3 + b[i][j];
    }
#pragma acc update self(a)
    printf("%u %u\n", a[N - 1][N - 1], a[40][3]);
  }
  return 0;
}
