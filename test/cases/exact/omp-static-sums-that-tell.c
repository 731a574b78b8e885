// Under a static schedule, each of these functions can tell which thread added what, so its loop
// stays with the host's threads.
// expect: any
// fallback: thread-number
// max-device-runs: 0
// flags: -fopenmp
// tornado-flags: --tornado-from=openmp
// env: OMP_NUM_THREADS=3 OMP_WAIT_POLICY=passive
#include <omp.h>
#include <stdio.h>
#include <stdlib.h>

enum { N = 3000, T = 3 };
static int value[N];

static void prefix(void) {
  int part[T] = {0}, sum = 0, sumOfSums = 0;
#pragma omp parallel for schedule(static)
  for (int i = 0; i < N; i++) part[omp_get_thread_num()] += value[i];
  for (int t = 0; t < T; t++) {
    sum += part[t];
    sumOfSums += sum;
  }
  printf("%d\n", sumOfSums);
}

static void someRows(void) {
  int part[T] = {0}, sum = 0;
#pragma omp parallel for schedule(static)
  for (int i = 0; i < N; i++) part[omp_get_thread_num()] += value[i];
  for (int t = 0; t < T - 1; t++) sum += part[t];
  printf("%d\n", sum);
}

static void shrinkingCount(int rows) {
  int *part = calloc(rows, sizeof(int)), sum = 0;
#pragma omp parallel for schedule(static)
  for (int i = 0; i < N; i++) part[omp_get_thread_num()] += value[i];
  rows = 1;
  for (int t = 0; t < rows; t++) sum += part[t];
  printf("%d\n", sum);
  free(part);
}

static void widerSum(void) {
  unsigned part[T] = {0};
  unsigned long sum = 0;
#pragma omp parallel for schedule(static)
  for (int i = 0; i < N; i++) part[omp_get_thread_num()] += 4000000 + value[i];
  for (int t = 0; t < T; t++) sum += part[t];
  printf("%lu\n", sum);
}

static void oneRowReset(void) {
  int part[T] = {0}, sum = 0;
  for (int round = 0; round < 2; round++) {
    part[0] = 0;
#pragma omp parallel for schedule(static)
    for (int i = 0; i < N; i++) part[omp_get_thread_num()] += value[i];
  }
  for (int t = 0; t < T; t++) sum += part[t];
  printf("%d\n", sum);
}

static void rowsFromElsewhere(void) {
  int store[T] = {0}, *part[T], sum = 0;
  for (int t = 0; t < T; t++) part[t] = store + t;
#pragma omp parallel for schedule(static)
  for (int i = 0; i < N; i++) part[omp_get_thread_num()][0] += value[i];
  for (int t = 0; t < T; t++) sum += part[t][0];
  printf("%d %d\n", sum, store[1]);
}

static void counterGoesOn(void) {
  int part[T][2] = {{0}}, sum = 0, k = 0;
#pragma omp parallel for schedule(static)
  for (int i = 0; i < N; i++) part[omp_get_thread_num()][i & 1] += value[i];
  for (int t = 0; t < T; t++)
    for (k = k + 0; k < 2; k++) sum += part[t][k];
  printf("%d\n", sum);
}

static void placeForEachRow(void) {
  int part[T] = {0}, sums[T] = {0};
#pragma omp parallel for schedule(static)
  for (int i = 0; i < N; i++) part[omp_get_thread_num()] += value[i];
  for (int t = 0; t < T; t++) sums[t] += part[t];
  printf("%d\n", sums[1]);
}

static void numberInTerm(void) {
  int part[T] = {0}, sum = 0;
#pragma omp parallel for schedule(static)
  for (int i = 0; i < N; i++) {
    int me = omp_get_thread_num();
    part[me] += me;
  }
  for (int t = 0; t < T; t++) sum += part[t];
  printf("%d\n", sum);
}

static void runningValue(void) {
  int part[T] = {0}, sum = 0;
#pragma omp parallel for schedule(static)
  for (int i = 0; i < N; i++) value[i] = part[omp_get_thread_num()]++;
  for (int t = 0; t < T; t++) sum += part[t];
  printf("%d %d\n", sum, value[N - 1]);
}

int main(void) {
  for (int i = 0; i < N; i++) value[i] = i % 11;
  prefix();
  someRows();
  shrinkingCount(T);
  widerSum();
  oneRowReset();
  rowsFromElsewhere();
  counterGoesOn();
  placeForEachRow();
  numberInTerm();
  runningValue();
}
