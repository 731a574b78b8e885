// A range-for over each of a few vectors is spread, as an indexed loop is, and so is a loop that
// counts down by a variable. Rows may be empty.
// min-work-items: 500
#include <cstdio>
#include <vector>

struct Pair {
  int first, second, third;
};

int main(int argc, char **) {
  std::vector<std::vector<Pair>> rows;
  for (int length : {4000, 0, 3001, 1, 3502})
    rows.emplace_back(length, Pair{length, 1, 2});
  long sums[5];
#pragma tornado parallel
  for (int row = 0; row < 5; row++) {
    for (Pair &pair : rows[row])
      pair.second = pair.first * 3 + row + int(&pair - rows[row].data());
    long sum = 0;
    for (const Pair &pair : rows[row])
      sum += pair.second % 11;
    sums[row] = sum;
  }
  std::printf("%ld %ld %ld %ld %ld\n", sums[0], sums[1], sums[2], sums[3], sums[4]);

  static unsigned table[4][6000];
  const int step = argc + 1;
#pragma tornado parallel
  for (int row = 0; row < 4; row++)
    for (long i = 5999; i >= 0; i -= step)
      table[row][i] += i + row;
  unsigned hash = 0;
  for (auto &row : table)
    for (unsigned number : row)
      hash = hash * 31 + number;
  std::printf("%u\n", hash);
}
