// Java Grande's Sparse: 200 times y += A x, where A is a list of entries in no order. Iterations
// may add to the same element of y, so Tornado makes that atomic, as the others must be told to.
// SIZE is the side of A, which has five entries for each row.
#include "grande.h"

#include <stdlib.h>

enum { PRODUCTS = 200, ENTRIES_PER_ROW = 5 };

static void sparse(int n, int entries, const int *row, const int *column, const double *value,
                   const double *x, double *y) {
  ACC(parallel loop present(y [0:1]))
  TARGET_FOR()
  OMP_FOR()
#pragma tornado parallel
  for (int i = 0; i < n; i++)
    y[i] = 0;
  for (int product = 0; product < PRODUCTS; product++) {
    ACC(parallel loop present(row [0:1], column [0:1], value [0:1], x [0:1], y [0:1]))
    TARGET_FOR()
    OMP_FOR()
#pragma tornado parallel
    for (int k = 0; k < entries; k++) {
      ACC(atomic)
      TEAM(atomic)
      OMP(atomic)
      y[row[k]] += value[k] * x[column[k]];
    }
  }
}

static int random_below(JavaRandom *random, int limit) {
  return (int)(labs((int32_t)java_bits(random, 32)) % limit);
}

int main(int argc, char **argv) {
  static const int sizes[] = {50000, 100000, 500000};
  static const double totals[] = {75.02484945753453, 150.0130719633895, 749.5245870753752};
  Benchmark benchmark = grande_start(argc, argv, sizes, 1 << 25);
  const int n = benchmark.size, entries = ENTRIES_PER_ROW * n;
  int *row = allocate(entries, sizeof *row), *column = allocate(entries, sizeof *column);
  double *value = allocate(entries, sizeof *value), *x = allocate(n, sizeof *x);
  double *y = unwritten_doubles(n), *once = allocate(n, sizeof *once);
  JavaRandom random = java_random(10101010);
  for (int i = 0; i < n; i++)
    x[i] = java_double(&random) * 1e-6;
  for (int k = 0; k < entries; k++) {
    row[k] = random_below(&random, n);
    column[k] = random_below(&random, n);
    value[k] = java_double(&random);
    once[row[k]] += value[k] * x[column[k]];
  }

  DATA_IN(row [0:entries], column [0:entries], value [0:entries], x [0:n])
  DATA_OUT(y [0:n])
  REPEAT(&benchmark, sparse, n, entries, row, column, value, x, y);

  double total = 0;
  for (int k = 0; k < entries; k++)
    total += y[row[k]];
  bool correct = is_published(total, n, sizes, totals);
  for (int i = 0; i < n; i++)
    correct &= is_close(1e6 * y[i], 1e6 * PRODUCTS * once[i]);
  return benchmark_finish(&benchmark, checksum_of(y, n), correct);
}
