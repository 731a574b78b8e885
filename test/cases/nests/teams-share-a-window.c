// OpenMP written for a GPU: each team fills a window together, and then reads it together.
// flags: -fopenmp
// tornado-flags: --tornado-from=openmp
// env: OMP_NUM_THREADS=2
// min-work-items: 8192
#include <stdio.h>

enum { N = 8192, BLOCK = 256, REACH = 4 };
static int in[N + REACH], out[N];

int main(void) {
  for (int i = 0; i < N + REACH; i++) in[i] = i * 17 % 251;
#pragma omp target teams distribute map(to : in) map(from : out)
  for (int start = 0; start < N; start += BLOCK) {
    int window[BLOCK + REACH];
#pragma omp parallel for
    for (int i = 0; i < BLOCK + REACH; i++) window[i] = in[start + i] * 3;
#pragma omp parallel for
    for (int i = 0; i < BLOCK; i++) out[start + i] = window[i] - window[i + 1] + window[i + REACH];
  }
  unsigned long hash = 0;
  for (int i = 0; i < N; i++) hash = hash * 31 + out[i];
  printf("%lu\n", hash);
}
