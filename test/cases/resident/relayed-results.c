// Scalars that pass from one loop to later ones alone are right wherever each of those loops runs,
// and the host still sees each result that it reads.
// expect: mixed
// fallback: if-clause, missing-definition
#include <float.h>
#include <stdio.h>
#include <stdlib.h>

enum { N = 2048 };
static double a[N], b[N];
static int counts[N];

static void show(const char *name) {
  double sum = 0;
  for (int i = 0; i < N; i++)
    sum += a[i] * (i % 5) + b[i] + counts[i];
  printf("%s %.9g\n", name, sum);
  for (int i = 0; i < N; i++)
    a[i] = i % 7 + 1, b[i] = counts[i] = 0;
}

static void standardise(void) {
  for (int step = 0; step < 3; step++) {
    double mean = 0, squares = 0;
#pragma tornado parallel
    for (int i = 0; i < N; i++)
      mean += a[i] / N;
#pragma tornado parallel
    for (int i = 0; i < N; i++)
      squares += (a[i] - mean) * (a[i] - mean);
#pragma tornado parallel
    for (int i = 0; i < N; i++)
      a[i] = a[i] > mean + 0.01 ? (a[i] - mean) / squares * N : step;
  }
}

static void reused(void) {
  float top;
  int odd;
  for (int step = 0; step < 4; step++) {
    top = -1, odd = step;
#pragma tornado parallel
    for (int i = 0; i < N; i++) {
      if (a[i] > top)
        top = a[i];
      odd += (int)a[i] & 1;
    }
    if (step == 2)
      continue;
#pragma tornado parallel
    for (int i = 0; i < N; i++)
      a[i] += top, counts[i] += odd;
  }
}

static void as_bound(void) {
  int large = 0;
#pragma tornado parallel
  for (int i = 0; i < N; i++)
    large += a[i] > 4;
#pragma tornado parallel
  for (int i = 0; i < large; i++)
    counts[i] = large;
}

// An empty loop and one that fails its condition run on the host.
static void empty_loops(int first, int second) {
  double sum = 5;
  int i, last = 0;
#pragma tornado parallel
  for (i = 0; i < first; i++)
    sum += a[i];
#pragma tornado parallel
  for (i = 0; i < second; i++)
    b[i] = sum;
#pragma tornado parallel
  for (int j = 0; j < N; j++)
    a[j] += sum;
  counts[0] = last + i;
}

static void on_host(int onDevice) {
  double sum = 0, other = 0;
#pragma tornado parallel
  for (int i = 0; i < N; i++)
    sum += a[i];
#pragma tornado parallel
  for (int i = 0; i < N; i++)
    b[i] = sum + (i == 0 && getenv("NO_SUCH_VARIABLE"));
#pragma tornado parallel
  for (int i = 0; i < N; i++)
    other += b[i];
#pragma tornado parallel if (other > 0 && onDevice)
  for (int i = 0; i < N; i++)
    a[i] = other;
}

static void carried(void) {
  double sum = 0;
  for (int step = 0; step < 3; step++) {
#pragma tornado parallel
    for (int i = 0; i < N; i++)
      sum += a[i];
#pragma tornado parallel
    for (int i = 0; i < N; i++)
      b[i] += sum;
  }
}

static double read_after_jump(void) {
  double sum = 0;
  for (int step = 0;; step++) {
    sum = 0;
#pragma tornado parallel
    for (int i = 0; i < N; i++)
      sum += a[i];
    if (step == 2)
      break;
#pragma tornado parallel
    for (int i = 0; i < N; i++)
      a[i] += 1 / sum;
    sum = 0;
  }
  return sum;
}

static void recursive(int depth) {
  double sum = depth;
#pragma tornado parallel
  for (int i = 0; i < N; i++)
    sum += a[i];
  if (depth)
    recursive(depth - 1);
#pragma tornado parallel
  for (int i = 0; i < N; i++)
    b[i] = b[i] / 2 + sum;
}

// Partial sums of like sign would overflow.
static void huge_terms(void) {
  for (int i = 0; i < N; i++)
    a[i] = i % 2 ? -DBL_MAX / 2 : DBL_MAX / 2;
  double sum = 0;
#pragma tornado parallel
  for (int i = 0; i < N; i++)
    sum += a[i];
#pragma tornado parallel
  for (int i = 0; i < N; i++)
    a[i] = sum > -DBL_MAX && sum < DBL_MAX;
}

int main(void) {
  show("start");
  standardise(), show("standardise");
  reused(), show("reused");
  as_bound(), show("bound");
  for (int sizes = 0; sizes < 4; sizes++)
    empty_loops(sizes & 1 ? N : 0, sizes & 2 ? N : 0), show("empty");
  on_host(0), show("host");
  carried(), show("carried");
  printf("%.9g\n", read_after_jump()), show("jump");
  recursive(3), show("recursive");
  huge_terms(), show("huge");
}
