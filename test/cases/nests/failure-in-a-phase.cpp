// A member that fails between barriers does not hang its crew, and the host then runs the loop.
// expect: mixed
// fallback: failing-path
// min-work-items: 256
#include <cstdio>
#include <stdexcept>

constexpr int rows = 4, length = 300;
static int cells[rows][length];

static void mirror(int limit) {
#pragma tornado parallel
  for (int r = 0; r < rows; r++) {
    int copy[length];
    for (int i = 0; i < length; i++) {
      if (cells[r][i] > limit)
        throw std::range_error("too large");
      copy[i] = cells[r][i] + 1;
    }
    for (int i = 0; i < length; i++)
      cells[r][i] = copy[length - 1 - i];
  }
}

int main() {
  for (int i = 0; i < rows * length; i++)
    cells[i / length][i % length] = i;
  mirror(5000);
  try {
    mirror(700);
  } catch (const std::range_error &error) {
    std::puts(error.what());
  }
  for (auto &row : cells)
    std::printf("%d %d\n", row[0], row[length - 1]);
}
