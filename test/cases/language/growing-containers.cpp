// Blocks that an iteration allocates and frees are its scratch memory, however often it does so.
#include <cstdio>
#include <cstdlib>
#include <memory>
#include <vector>

int main(int count, char **) {
  enum { N = 400 };
  static long out[N][3];
  const int width = 6 + count;
#pragma tornado parallel
  for (int i = 0; i < N; i++) {
    std::vector<int> factors;
    for (int d = 1; d <= i; d++)
      if (i % d == 0)
        factors.push_back(d);
    for (std::size_t k = 0; k < factors.size(); k++)
      out[i][0] += factors[k] * (k + 1);
  }
#pragma tornado parallel
  for (int i = 0; i < N; i++)
    for (int j = 1; j < 3; j++) {
      long *bins = static_cast<long *>(std::calloc(width, sizeof(long)));
      std::unique_ptr<int[]> weights(new int[i % 5 + 1]);
      for (int k = 0; k <= i % 5; k++)
        weights[k] = k * j;
      for (int k = 0; k < i % 50; k++)
        bins[k * k % width] += weights[k % (i % 5 + 1)];
      out[i][j] = bins[1] * 100 + bins[i % width];
      std::free(bins);
    }
  unsigned long hash = 0;
  for (auto &row : out)
    hash = hash * 31 + row[0] + 3 * row[1] + 7 * row[2];
  std::printf("%lu\n", hash);
}
