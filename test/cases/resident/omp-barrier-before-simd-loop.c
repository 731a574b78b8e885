// A barrier hands data to another thread, although a second OpenMP pragma follows it.
// flags: -fopenmp
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
enum { N = 4096 };
static void bump(int *a, int n) {
#pragma tornado parallel
  for (int i = 0; i < n; i++) a[i] += i + 1;
}
#include <omp.h>
int g[2][N], out[2][N];
static void work(int me) {
  int *o = out[me], *x = g[!me];
  bump(g[me], N);
#pragma omp barrier
#pragma tornado parallel
#pragma omp simd
  for (int i = 0; i < N; i++) o[i] = x[i] + 6;
}
int main(void) {
#pragma omp parallel num_threads(2)
  work(omp_get_thread_num());
  printf("%d %d\n", out[0][0], out[1][0]);
}
