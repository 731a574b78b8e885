// A counter that each thread has for itself counts only that thread's iterations.
// flags: -fopenmp
// tornado-flags: --tornado-from=openmp
// expect: mixed
// fallback: other-construct, thread-number
#include <stdio.h>

enum { N = 99 };
static int a[N];

static int advance(int *counter) { return *counter += 3; }

int main(void) {
  int count = 3, seen = 0, scratch = 0;
#pragma omp parallel for firstprivate(count) num_threads(3) schedule(static, 1)
  for (int i = 0; i < N; i++)
    a[i] = count += 3;
  printf("%d\n", a[N - 1]);

#pragma omp parallel for firstprivate(count) collapse(2) reduction(+ : seen) num_threads(3) schedule(static)
  for (int i = 0; i < 9; i++)
    for (int j = 0; j < 7; j++) {
      int next = count + 2;
      seen += next * i;
      count++;
    }
  printf("%d\n", seen);

#pragma omp parallel num_threads(3)
  {
    int own = 0;
#pragma omp for schedule(static)
    for (int i = 0; i < N; i++) {
      int next = own + 1;
      a[i] = next;
      own = next;
    }
  }
  printf("%d\n", a[N - 1]);

#pragma omp parallel for reduction(+ : seen) num_threads(3) schedule(static)
  for (int i = 0; i < N; i++)
    a[i] = seen++;
  printf("%d\n", a[N - 1]);

#pragma omp parallel for firstprivate(count) num_threads(3) schedule(static, 1)
  for (int i = 0; i < N; i++)
    a[i] = advance(&count);
  printf("%d\n", a[N - 1]);

#pragma omp parallel num_threads(3)
  {
    int own = 0;
#pragma omp for schedule(static)
    for (int i = 0; i < N; i++)
      a[i] = advance(&own);
  }
  printf("%d\n", a[N - 1]);

#pragma omp parallel for reduction(+ : seen) num_threads(3) schedule(static)
  for (int i = 0; i < N; i++)
    a[i] = advance(&seen);
  printf("%d\n", a[N - 1]);

  // This one starts anew in each iteration, and has a kernel.
#pragma omp parallel for firstprivate(scratch)
  for (int i = 0; i < N; i++) {
    scratch = i;
    scratch += 2;
    a[i] = scratch;
  }
  printf("%d\n", a[N - 1]);
}
