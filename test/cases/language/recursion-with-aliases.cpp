// A recursion sees changes to an object that it has by reference, whether the outermost caller or a
// level above has handed that object down in another way too. A result keeps its address, and an
// argument that levels swap is followed.
#include <cstdio>
#include <vector>

struct Pair {
  int low, high;
};

static int watch(const Pair &seen, int *changed, int left) {
  *changed += 3;
  const int now = seen.low;
  if (left == 0)
    return now;
  const int below = watch(Pair{now + 1, seen.high}, changed, left - 1);
  return 2 * below + seen.low;
}

static int meddle(const Pair &seen, Pair *same, int left) {
  same->high += left;
  const int now = seen.high;
  if (left == 0)
    return now;
  Pair own{now, now};
  const int below = meddle(own, &own, left - 1);
  return 3 * below + own.high;
}

struct Anchored {
  const Anchored *self = this;
  int value;
  explicit Anchored(int value) : value(value) {}
  Anchored(const Anchored &other) : value(other.value) {}
};

static Anchored build(int left) {
  if (left == 0)
    return Anchored(1);
  const Anchored below = build(left - 1);
  return Anchored(below.self->value * 2 + (below.self == &below));
}

static int swap_over(const int *first, const int *second, int left) {
  return left ? 2 * swap_over(second, first, left - 1) + first[left] : 0;
}

int main() {
  const int n = 64;
  const int rising[8] = {1, 2, 3, 4, 5, 6, 7, 8}, falling[8] = {80, 70, 60, 50, 40, 30, 20, 10};
  std::vector<int> results(4 * n);
#pragma tornado parallel
  for (int i = 0; i < n; i++) {
    Pair pair{i, 2 * i};
    results[4 * i] = watch(pair, &pair.low, i % 6);
    results[4 * i + 1] = meddle(pair, &pair, i % 5);
    results[4 * i + 2] = build(i % 7).value;
    results[4 * i + 3] = swap_over(rising, falling, i % 8);
  }
  for (int result : results)
    std::printf("%d\n", result);
}
