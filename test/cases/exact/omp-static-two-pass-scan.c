// Two loops with schedule(static) give each thread the same iterations, where the program can tell.
// expect: any
// fallback: thread-number
// flags: -fopenmp
// tornado-flags: --tornado-from=openmp
// env: OMP_NUM_THREADS=2
#include <omp.h>
#include <stdio.h>
enum { N = 100000 };
static int a[N];
static long out[N], part[65];
int main(void) {
  for (int i = 0; i < N; i++) a[i] = i % 7;
#pragma omp parallel
  {
    long sum = 0;
#pragma omp for schedule(static)
    for (int i = 0; i < N; i++) sum += a[i];
    part[omp_get_thread_num() + 1] = sum;
#pragma omp barrier
    long running = 0;
    for (int t = 0; t <= omp_get_thread_num(); t++) running += part[t];
#pragma omp for schedule(static)
    for (int i = 0; i < N; i++) {
      running += a[i];
      out[i] = running;
    }
  }
  printf("%ld %ld\n", out[N / 2], out[N - 1]);
}
