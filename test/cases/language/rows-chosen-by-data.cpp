// The row that an iteration adds to, or calls, comes from what it has computed.
#include <cstdio>
#include <vector>

static const char *const names[] = {"north", "east", "south-west", ""};

int main() {
  const int n = 3000, groups = 7, width = 3;
  std::vector<std::vector<long>> sums(groups, std::vector<long>(width));
  std::vector<float> place(n);
  std::vector<int> letters(n);
  for (int i = 0; i < n; i++)
    place[i] = i * 37 % 701 * 0.25f;
#pragma tornado parallel
  for (int i = 0; i < n; i++) {
    int label = 0;
    for (int g = 1; g < groups; g++)
      if (place[i] > 25 * g)
        label = g;
    for (int d = 0; d < width; d++)
      sums[label][d] += i * (d + 1);
  }
#pragma tornado parallel
  for (int i = 0; i < n; i++)
    for (const char *letter = names[int(place[i]) % 4]; *letter; letter++)
      letters[i] += *letter;
  for (const std::vector<long> &row : sums)
    std::printf("%ld %ld\n", row[0], row[width - 1]);
  std::printf("%d %d %d %d\n", letters[0], letters[1], letters[2], letters[n - 1]);
}
