// Each way of updating a reduction's variable combines with the value from before the loop.
// flags: -fopenmp
// tornado-flags: --tornado-from=openmp
// env: OMP_NUM_THREADS=3
#include <algorithm>
#include <cmath>
#include <cstdio>

enum { N = 3000 };
static int a[N];

static void add(long &into, int value) { into += value; }

struct Tally {
  long total = 11;
  void count() {
#pragma omp parallel for reduction(+ : total)
    for (int i = 0; i < N; i++) total += a[i];
  }
};

int main() {
  for (int i = 0; i < N; i++) a[i] = i * 37 % 1001;
  Tally tally;
  tally.count();
  std::printf("%ld\n", tally.total);

  long sum = 5, difference = 7, passed = 9, bins[4] = {1, 2, 3, 4};
  double fused = 0.5;
#pragma omp parallel for reduction(+ : sum, passed, fused, bins[:4]) reduction(- : difference)
  for (int i = 0; i < N; i++) {
    sum = a[i] + sum - 2;
    difference -= a[i];
    add(passed, a[i]);
    fused = std::fma(a[i], 0.25, fused);
    bins[a[i] % 4]++;
  }
  std::printf("%ld %ld %ld %.2f %ld %ld\n", sum, difference, passed, fused, bins[0], bins[3]);

  int most = 2000, least = 5, byCall = -1, late = 2999, early = 10, lastHit = -1;
#pragma omp parallel for reduction(max : most, byCall, late, lastHit) reduction(min : least, early)
  for (int i = 0; i < N; i++) {
    if (a[i] > most) most = a[i];
    least = least < a[i] ? least : a[i];
    byCall = std::max(byCall, a[i]);
    if (a[i] == 37) late = i, lastHit = i, early = 20;
  }
  std::printf("%d %d %d %d %d %d\n", most, least, byCall, late, early, lastHit);

  int found = 6, never = 6, all = 6, mask = 8;
#pragma omp parallel for reduction(|| : found, never) reduction(&& : all) reduction(| : mask)
  for (int i = 0; i < N; i++) {
    if (a[i] == 74) found = 2, mask = 1;
    if (a[i] < 0) never = 1;
    all = all && a[i] >= 0;
  }
  std::printf("%d %d %d %d\n", found, never, all, mask);
}
