// Calls into another file cost only the array that it was handed, with no flag and no clause.
// max-bytes-to-device: 200000
// max-bytes-to-host: 60000
#include <cstdio>
#include <cstdlib>
#include <utility>

enum { N = 10000, FEW = 100 };
void note(long size);
void save(const int *values, int count);

struct Grid {
  long size;
  int *now, *next;
};
static int table[N];

static void step(int *field, int n) {
#pragma tornado parallel
  for (int i = 0; i < n; i++)
    field[i] = (field[i] * 3 + i) % 1009;
}

void advance(Grid &grid) {
  step(grid.now, int(grid.size));
  note(grid.size);
  std::swap(grid.now, grid.next);
}

int main() {
  Grid grid{N, new int[N](), static_cast<int *>(std::calloc(N, sizeof(int)))};
  int *output = new int[FEW]();
  for (int round = 0; round < 30; round++) {
    advance(grid);
    step(table, N);
    step(output, FEW);
    save(output, FEW);
  }
  std::printf("%d %d %d\n", grid.now[9], grid.next[9], table[9]);
  delete[] grid.now;
  std::free(grid.next);
}
