// A plan follows its arrays to new addresses, but not to ones at which they alias in another way.
//
// RUN: %{scratch} && g++ -O2 %s -o plain && ./plain > expected
// RUN: tornado-g++ -O2 %s -o program
//
// Each loop needs one plan, and `add` two more for the ways in which it is aliased. The host runs the
// shifted views, and the array that holds its own factor.
// RUN: for copies in 0 1; do \
// RUN:   env TORNADO_ZERO_COPY=$copies TORNADO_PROFILE=p.json ./program | diff expected - && \
// RUN:   %{totals} p.json device_runs=105 host_runs=2 plans=5 || exit 1; done
#include <cstdio>
#include <cstdlib>
#include <vector>

enum { N = 1000 };

static void gather(long *to, const std::vector<long> &from, const int *index) {
#pragma tornado parallel
  for (int i = 0; i < N; i++)
    if (from[index[i]] % 3)
      to[i] = from[index[i]];
}

static void add(long *to, const long *a, const long *b) {
#pragma tornado parallel
  for (int i = 0; i < N; i++)
    to[i] = a[i] + 2 * b[i];
}

static void scale(long *to, const long &factor) {
#pragma tornado parallel
  for (int i = 0; i < N; i++)
    to[i] = (to[i] * factor + 1) % 1009;
}

static long *numbers(int count, int seed) {
  long *made = static_cast<long *>(std::malloc(count * sizeof *made));
  for (int i = 0; i < count; i++)
    made[i] = (i * 7 + seed) % 101;
  return made;
}

// The array leaves the device, so that its plans are free to move.
static void show(long *values) {
  long sum = 0;
  for (int i = 0; i < N; i++)
    sum += values[i]++ * (i + 1);
  std::printf("%ld\n", sum);
}

int main() {
  std::vector<int> index(N);
  for (int i = 0; i < N; i++)
    index[i] = i * 13 % N;
  long *fixed = numbers(N, 1);
  for (int step = 0; step < 50; step++) {
    // Nothing is freed, so that each step has new addresses.
    long *picked = numbers(N, step), *sum = numbers(N, 0);
    auto &source = *new std::vector<long>(N, step);
    gather(picked, source, index.data());
    add(sum, picked, fixed);
    show(sum);
    show(picked);
  }

  long *wide = numbers(3 * N, 2), *other = numbers(N, 3), factor = 3;
  add(wide, other, fixed), show(wide);
  add(wide, wide, fixed), show(wide);
  add(other, wide, wide + 2), show(other);
  add(wide + 2, wide, fixed), show(wide);
  scale(wide, factor), show(wide);
  scale(other, factor), show(other);
  scale(other, other[N / 2]), show(other);
}
