// Checks products of square matrices of doubles.
#ifndef BENCHMARKS_PRODUCTS_H
#define BENCHMARKS_PRODUCTS_H

#include "harness.h"

// Freivalds' check, P x = A (B (... x)), covers every element in quadratic time.
static inline double *times_vector(int n, const double *matrix, const double *vector) {
  double *result = allocate(n, sizeof *result);
  for (int i = 0; i < n; i++)
    for (int j = 0; j < n; j++)
      result[i] += matrix[i * n + j] * vector[j];
  return result;
}

static inline bool is_product(int n, const double *product, int count, double *const *factors) {
  const double *expected = random_doubles(n, 9, 1, 2);
  const double *actual = times_vector(n, product, expected);
  for (int f = count - 1; f >= 0; f--)
    expected = times_vector(n, factors[f], expected);
  bool correct = true;
  for (int i = 0; i < n; i++)
    correct &= is_close(actual[i], expected[i]);
  return correct;
}

#endif
