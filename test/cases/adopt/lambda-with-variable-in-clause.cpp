// A lambda whose parallel region names a captured variable only in a clause must compile and offload.
// flags: -fopenmp
// tornado-flags: --tornado-from=openmp
// env: OMP_NUM_THREADS=3
#include <stdio.h>
static int a[5000];
int main() {
  int threads = 2;
  auto f = [&] {
#pragma omp parallel num_threads(threads)
    {
#pragma omp for
      for (int i = 0; i < 5000; i++) a[i] = i;
    }
  };
  f();
  printf("%d\n", a[4999]);
}
