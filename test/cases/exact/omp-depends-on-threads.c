// Loops whose results depend on how threads share the iterations stay with the host's threads.
// expect: any
// fallback: other-construct, thread-number
// flags: -fopenmp
// tornado-flags: --tornado-from=openmp
// env: OMP_NUM_THREADS=2
#include <omp.h>
#include <stdio.h>

enum { N = 4096 };
static int a[N], b[N], counts[2];

#pragma omp declare reduction(twice : int : omp_out += 2 * omp_in) initializer(omp_priv = 0)

int main(void) {
  int threads = 10, mixed = 0, doubled = 1, stepped = 0, kept = 5;
  for (int i = 0; i < N; i++) a[i] = i % 9;
#pragma omp parallel for reduction(+ : threads)
  for (int i = 0; i < N; i++) threads = 1;
#pragma omp parallel for reduction(max : mixed)
  for (int i = 0; i < N; i++) mixed |= 1 << i / 1024;
#pragma omp parallel for reduction(twice : doubled)
  for (int i = 0; i < N; i++) doubled += a[i];
#pragma omp parallel for linear(stepped : 2)
  for (int i = 0; i < N; i++) b[i] = stepped;
#pragma omp parallel for firstprivate(kept) lastprivate(kept)
  for (int i = 0; i < N; i++)
    if (i == 7) kept = 1;
  printf("%d %d %d %d %d\n", threads, mixed, doubled, b[9], kept);

#pragma omp parallel
  {
    int mine = 0;
#pragma omp for schedule(static)
    for (int i = 0; i < N; i++) mine += a[i];
    counts[omp_get_thread_num()] = mine;
  }
  printf("%d %d\n", counts[0], counts[1]);

#pragma omp parallel
#pragma omp parallel for
  for (int i = 0; i < N; i++)
#pragma omp atomic
    a[i]++;
#pragma omp parallel
  {
#pragma omp master taskloop
    for (int i = 0; i < N; i++) a[i] += 100;
  }
  printf("%d\n", a[9]);
}
