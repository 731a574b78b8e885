// A variable that may be returned has current data if it lives on, and leaves none behind if not.
#include <cstdio>
#include <vector>

enum { N = 10000 };
struct Block {
  int cells[N];
};

static void step(int *field, int n) {
#pragma tornado parallel
  for (int i = 0; i < n; i++)
    field[i] = (field[i] * 3 + i) % 1009;
}

__attribute__((noinline)) static std::vector<int> madeUnless(bool fails) {
  std::vector<int> field(N);
  step(field.data(), N);
  if (fails)
    throw 1;
  return field;
}

__attribute__((noinline)) static std::vector<int> madeAtLast() {
  for (int attempt = 0;; attempt++) {
    std::vector<int> field(N, attempt);
    step(field.data(), N);
    if (attempt == 2)
      return field;
  }
}

__attribute__((noinline)) static Block madeInPlace() {
  Block block = {};
  step(block.cells, N);
  return block;
}

int main() {
  for (int round = 0; round < 4; round++) {
    try {
      std::vector<int> field = madeUnless(round % 2);
      std::printf("%d\n", field[9]);
    } catch (int) {
      std::vector<int> next(N, 5);
      std::printf("%d\n", next[9]);
    }
    std::printf("%d %d\n", madeAtLast()[10], madeInPlace().cells[11]);
    std::printf("%d\n", madeUnless(false)[12]);
  }
}
