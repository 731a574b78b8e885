// schedule(static) is offloaded where no thread can tell its share: with a sum that ends in a
// critical section, and with chunks whose iterations a launch proves independent.
// flags: -fopenmp
// tornado-flags: --tornado-from=openmp
// env: OMP_NUM_THREADS=3
#include <stdio.h>

enum { N = 5000 };
static int a[N], b[N];

int main(void) {
  long total = 0, other = 0;
  int step = 3;
#pragma omp parallel for schedule(static, 16)
  for (int i = 0; i < N; i++) a[i] = i % 17;
#pragma omp parallel for schedule(dynamic, 8) linear(step : 2)
  for (int i = 0; i < N; i++) {
    b[i] = a[i] + step;
    step += 2;
  }
#pragma omp parallel reduction(+ : other)
  {
    long mine = 0;
    int scaled;
#pragma omp for schedule(static)
    for (int i = 0; i < N; i++) {
      scaled = b[i] * 3;
      mine += scaled;
    }
#pragma omp critical
    total += mine;
#pragma omp for schedule(static)
    for (int i = 0; i < N; i++) other += a[i];
  }
  printf("%ld %ld %d\n", total, other, step);
}
