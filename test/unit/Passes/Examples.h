// Loops that the tests of both passes and choosers use.
#ifndef TORNADO_TEST_UNIT_PASSES_EXAMPLES_H
#define TORNADO_TEST_UNIT_PASSES_EXAMPLES_H

namespace tornado::examples {

constexpr const char *axpy = R"(void f(int n, const float *x, float *y) {
#pragma tornado parallel
  for (int i = 0; i < n; i++)
    y[i] = 2 * x[i] + y[i];
})";

constexpr const char *sum = R"(double f(int n, const double *x) {
  double total = 0;
#pragma tornado parallel
  for (int i = 0; i < n; i++)
    total += x[i];
  return total;
})";

constexpr const char *runningSum = R"(void f(int n, const int *x, int *y) {
  int total = 0;
#pragma tornado parallel
  for (int i = 0; i < n; i++)
    y[i] = total += x[i];
})";

constexpr const char *transpose = R"(void f(int n, const float *x, float *y) {
#pragma tornado parallel
  for (int i = 0; i < n; i++)
    for (int j = 0; j < n; j++)
      y[j * n + i] = x[i * n + j];
})";

constexpr const char *rowSums = R"(void f(int n, int m, const float *x, float *y) {
#pragma tornado parallel
  for (int i = 0; i < n; i++) {
    float total = 0;
    for (int j = 0; j < m; j++)
      total += x[i * m + j];
    y[i] = total;
  }
})";

constexpr const char *chains = R"(void f(int n, int m, const double *x, double *y) {
#pragma tornado parallel
  for (int i = 0; i < n; i++) {
    double level = i;
    for (int turn = 0; turn < 1000; turn++) {
      double goal = level;
      for (int j = 0; j < m; j++)
        level = level / 2 + __builtin_sqrt(x[j] + goal);
    }
    y[i] = level;
  }
})";

constexpr const char *product = R"(void f(int n, const float *a, const float *b, float *c) {
#pragma tornado parallel
  for (int i = 0; i < n; i++)
    for (int j = 0; j < n; j++) {
      float total = 0;
      for (int k = 0; k < n; k++)
        total += a[i * n + k] * b[k * n + j];
      c[i * n + j] = total;
    }
})";

constexpr const char *scratchRows = R"(void f(int n, const float *x, float *y) {
#pragma tornado parallel
  for (int i = 0; i < n; i++) {
    float row[512];
    for (int j = 0; j < 512; j++)
      row[j] = 2 * x[i * 512 + j];
    for (int j = 0; j < 512; j++)
      y[i * 512 + j] = row[j] - row[511 - j];
  }
})";

} // namespace tornado::examples

#endif
