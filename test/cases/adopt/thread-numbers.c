// Loops that depend on their thread stay with the host's threads, also when the number comes through an
// argument. The other loops of the region are offloaded, and the host's loops see their results.
// expect: mixed
// fallback: thread-number
// flags: -fopenmp
// tornado-flags: --tornado-from=openmp
// env: OMP_NUM_THREADS=3 OMP_WAIT_POLICY=passive
// min-host-runs: 4
// max-host-runs: 4
#include <omp.h>
#include <stdio.h>

enum { N = 3000 };

static int values[N], direct[N], indirect[N], passed[N], perThread[N];
static int own;
#pragma omp threadprivate(own)

static void stamp(int *out, int number) {
#pragma omp for schedule(static)
  for (int i = 0; i < N; i++)
    out[i] = values[i] + number;
}

int main(void) {
#pragma omp parallel
  {
    const int me = omp_get_thread_num(), offset = 1000 * me;
    own = offset;
#pragma omp for
    for (int i = 0; i < N; i++)
      values[i] = i * i % 97;
#pragma omp for schedule(static)
    for (int i = 0; i < N; i++)
      direct[i] = values[i] + omp_get_thread_num();
#pragma omp for schedule(static)
    for (int i = 0; i < N; i++)
      indirect[i] = values[i] + offset;
#pragma omp for
    for (int i = 0; i < N; i++)
      values[i] += direct[i];
    stamp(passed, me);
#pragma omp for schedule(static)
    for (int i = 0; i < N; i++)
      perThread[i] = own;
  }
  for (int i = 0; i < N; i += 499)
    printf("%d %d %d %d\n", direct[i], indirect[i], passed[i], perThread[i]);
  return 0;
}
