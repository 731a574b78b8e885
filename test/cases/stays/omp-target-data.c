// Under -fopenmp, data stays on the device through a target data region.
// flags: -fopenmp -foffload=disable
// tornado-flags: --tornado-from=openmp
// env: OMP_NUM_THREADS=2
// max-bytes-to-device: 100000
// max-bytes-to-host: 100000
#include <stdio.h>

enum { N = 10000 };
static int speed[N], place[N];

static void advance(int *x, const int *v) {
#pragma omp target teams distribute parallel for
  for (int i = 0; i < N; i++) x[i] += v[i];
}

int main(void) {
  for (int i = 0; i < N; i++) speed[i] = i % 9;
#pragma omp target data map(to : speed) map(tofrom : place)
  for (int step = 0; step < 25; step++) advance(place, speed);
  printf("%d %d\n", place[4], place[N - 2]);
}
