// Two calls in one expression may each sort a local array, or fill a local vector: nothing that
// they write is shared, so their order does not matter.
#include <algorithm>
#include <array>
#include <cstdio>
#include <numeric>
#include <vector>

static int median(const int *numbers) {
  std::array<int, 5> sorted;
  std::copy_n(numbers, 5, sorted.begin());
  std::sort(sorted.begin(), sorted.end());
  return sorted[2];
}

static int total(int first) {
  std::vector<int> numbers(8);
  std::iota(numbers.begin(), numbers.end(), first);
  return std::accumulate(numbers.begin(), numbers.end(), 0);
}

int main() {
  static int in[60], out[50];
  for (int i = 0; i < 60; i++)
    in[i] = i * 37 % 23;
#pragma tornado parallel
  for (int i = 0; i < 50; i++)
    out[i] = (median(&in[i]) - median(&in[i + 5])) * (total(i) - total(in[i]));
  for (int number : out)
    std::printf("%d\n", number);
}
