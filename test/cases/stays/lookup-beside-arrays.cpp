// A look-up in a set, whose nodes lie far apart, does not make the large arrays of the same loop
// travel with them at each launch. The host's changes to the set and to an array are both seen.
// max-bytes-to-device: 12000000
// max-bytes-to-host: 6000000
#include <cstdio>
#include <set>
#include <vector>

int main() {
  constexpr int size = 500000;
  std::set<int> fixed{1, 5};
  std::vector<std::vector<char>> between;
  for (int number = 9; number < 200; number += 2) {
    between.emplace_back(100000);
    fixed.insert(number);
  }
  std::vector<double> step(size, 1), sum(size, 2);
  for (int round = 0; round < 20; round++) {
#pragma tornado parallel
    for (int i = 0; i < size; i++)
      if (fixed.find(i) == fixed.end())
        sum[i] += step[i];
    step[2 * round] += sum[4];
  }
  fixed.erase(5);
#pragma tornado parallel
  for (int i = 0; i < 8; i++)
    sum[i] += fixed.count(i);
  std::printf("%g %g %g %g %g\n", sum[1], sum[2], sum[5], sum[30], sum[size - 1]);
}
