// A pointer to an array of variable size is declared in one way for each compiler, and the rows of a
// scratch array are reached through a pointer to the caller's stack. A complaint is never made.
// tornado-flags: --tornado-from=openmp
// min-device-runs: 2
#include <cstdio>
#include <vector>

static void fill(void *memory, int rows, int columns) {
#ifdef __clang__
  using Rows = double(*)[columns];
  Rows grid = static_cast<Rows>(memory);
#else
  double(*grid)[columns] = (double(*)[columns])memory;
#endif
#pragma omp parallel for
  for (int r = 0; r < rows; r++)
    for (int c = 0; c < columns; c++) {
      if (r * c > 1000000)
        std::fprintf(stderr, "too large\n");
      grid[r][c] = r * 100 + c;
    }
}

static void butterflies(double *grid, int rows, int levels, double *work) {
#pragma omp for
  for (int r = 0; r < rows; r++)
    for (int width = 1; width < 1 << levels; width *= 2) {
      for (int c = 0; c < 1 << levels; c++)
        work[c ^ width] = grid[(r << levels) + c];
      for (int c = 0; c < 1 << levels; c++)
        grid[(r << levels) + c] = work[c] + 2 * work[c / width * width];
    }
}

int main(int count, char **) {
  const int rows = 50, levels = 4 + count;
  std::vector<double> grid(rows << levels);
  fill(grid.data(), rows, 1 << levels);
#pragma omp parallel
  {
    double work[64];
    butterflies(grid.data(), rows, levels, work);
  }
  std::printf("%.0f %.0f\n", grid[77], grid.back());
}
