// A host loop over a table of pointers costs only what those lead to, and freeing them costs nothing.
// max-bytes-to-device: 130000
// max-bytes-to-host: 1000
#include <cstdio>
#include <cstdlib>
#include <vector>

enum { N = 10000 };

static void step(int *field, int n) {
#pragma tornado parallel
  for (int i = 0; i < n; i++)
    field[i] = (field[i] * 3 + i) % 1009;
}

struct Tile {
  std::vector<int> field = std::vector<int>(N);
};

static void decay(std::vector<std::vector<double>> &history) {
  for (std::vector<double> &row : history)
    for (double &value : row)
      value = value / 2 + 1;
}

int main() {
  std::vector<Tile> tiles(3);
  std::vector<std::vector<double>> history(4, std::vector<double>(5));
  for (int round = 0; round < 30; round++) {
    step(tiles[round % 3].field.data(), N);
    decay(history);
  }
  std::printf("%d %g\n", tiles[1].field[N - 1], history[3][4]);
}
