// The iterations of a chunk run in order, so a loop with chunks is offloaded only with a proof.
// expect: any
// fallback: unproved
// flags: -fopenmp
// tornado-flags: --tornado-from=openmp
// env: OMP_NUM_THREADS=2
#include <stdio.h>
enum { B = 2000000, N = 2 * B };
static int before[N];
static long depth[N];
int main(void) {
  for (int i = 0; i < N; i++) before[i] = i % B ? i - 1 : i;
#pragma omp parallel for schedule(static, B)
  for (int i = 0; i < N; i++) depth[i] = depth[before[i]] + 1;
  printf("%ld %ld\n", depth[B - 1], depth[N - 1]);
}
