// A callee's body, and not its name, says whether it combines as the reduction's clause does.
// expect: mixed
// fallback: other-construct
// max-host-runs: 1
// flags: -fopenmp
// tornado-flags: --tornado-from=openmp
// env: OMP_NUM_THREADS=3
#include <math.h>
#include <stdio.h>

enum { N = 3000 };
static int a[N];

static int larger(int x, int y) { return x > y ? x : y; }
static int smaller(int x, int y) {
  if (y < x) return y;
  return x;
}
static int at_most_max(int x, int limit) { return x > limit ? limit : x; }

int main(void) {
  for (int i = 0; i < N; i++) a[i] = i * 37 % 1001;
  int most = 3, least = 5, clamped = 7;
  double real = 0.5;
#pragma omp parallel for reduction(max : most, real) reduction(min : least)
  for (int i = 0; i < N; i++) {
    most = larger(a[i], most);
    least = smaller(least, a[i]);
    real = fmax(real, a[i]);
  }
#pragma omp parallel for reduction(max : clamped)
  for (int i = 0; i < N; i++) clamped = at_most_max(clamped, a[i]);
  printf("%d %d %g %d\n", most, least, real, clamped);
}
