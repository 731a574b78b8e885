// Constructs of OpenMP that stay on the host bring back only what they touch: a refused loop in a
// region, one with its own team, and a serial target block. Each must still see current data, and
// the device must see what they write.
// flags: -fopenmp -foffload=disable
// tornado-flags: --tornado-from=openmp
// env: OMP_NUM_THREADS=2
// expect: mixed
// fallback: tornado-other-construct, tornado-thread-number
// max-bytes-to-device: 500000
// max-bytes-to-host: 500000
#include <omp.h>
#include <stdio.h>

enum { N = 100000, EDGE = 50 };
static int field[N], seen[EDGE];

static void advance(void) {
#pragma omp for
  for (int i = 0; i < N; i++)
    field[i] += i % 7 + field[i] % 3;
}

static double sum_of_maxima(void) {
  static double largest;
#pragma omp single
  largest = 0;
#pragma omp for reduction(+ : largest) schedule(static, 7)
  for (int i = 0; i < EDGE; i++)
    if (field[i] > largest)
      largest = field[i];
  return largest;
}

int main(void) {
  double total = 0;
  for (int step = 0; step < 20; step++) {
#pragma omp parallel
    {
      advance();
      double largest = sum_of_maxima();
#pragma omp master
      total += largest;
    }
    int own[4];
#pragma omp parallel for private(own) schedule(static)
    for (int i = 0; i < EDGE; i++) {
      own[i % 4] = omp_get_num_threads();
      seen[i] += field[N - 1 - i];
      field[N - 1 - i] = own[i % 4] + step;
    }
#pragma omp target map(tofrom : field)
    {
      int best = 0;
      for (int i = 0; i < EDGE; i++)
        best = field[i] > best ? field[i] : best;
      field[EDGE] = best;
    }
  }
  printf("%g %d %d %d %d\n", total, seen[3], field[EDGE], field[N - 2], field[N / 2]);
}
