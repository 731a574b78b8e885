// The threads of a loop that stays on the host work with their own copies of variables. What they
// write to a private array must not discard the original's values on the device, and an index that
// each counts for itself, or a pointer that each has for itself, must lead to current data.
// flags: -fopenmp
// tornado-flags: --tornado-from=openmp
// env: OMP_NUM_THREADS=2
// expect: any
#include <omp.h>
#include <stdio.h>

enum { N = 4000 };
static int row[N], first[N], second[N], out[N];
static _Thread_local int *source;

static void fill(int *values, int step) {
#pragma omp parallel for
  for (int i = 0; i < N; i++)
    values[i] = i + step;
}

static int fetch(int i) { return source[i]; }

int main(void) {
#pragma omp parallel
  source = omp_get_thread_num() ? second : first;
  long total = 0;
  for (int step = 0; step < 4; step++) {
    fill(row, step);
#pragma omp parallel for private(row) schedule(static)
    for (int i = 0; i < N; i++) {
      row[i] = omp_get_num_threads();
      out[i] = row[i];
    }
    total += row[N - 1] + out[0];

    fill(first, step);
    int next = 0;
#pragma omp parallel for firstprivate(next) schedule(static)
    for (int i = 0; i < N / 2; i++)
      out[i] = first[N / 2 + i - next++] + omp_get_num_threads();
    total += out[N / 2 - 1];

    fill(second, 3 * step);
#pragma omp parallel for schedule(static)
    for (int i = 0; i < N; i++)
      out[i] = fetch(i) + omp_get_num_threads();
    total += out[N - 1];
    printf("%ld\n", total);
  }
}
