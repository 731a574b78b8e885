// Loops of each kind that is hard to run in slices. Each array has 256 KiB, and all results are
// integers, so the output is that of the plain build. The arguments name the loops to run.
#include <cstdio>
#include <cstring>
#include <stdexcept>
#include <vector>

constexpr int SIDE = 256, N = SIDE * SIDE, BINS = 64;
using Cells = std::vector<int>;

static Cells scrambled(unsigned seed, int limit) {
  Cells cells(N);
  for (int &cell : cells)
    cell = ((seed = seed * 1664525 + 1013904223) >> 8) % limit;
  return cells;
}

static void print(const char *name, const Cells &cells) {
  unsigned long digest = 0;
  for (int cell : cells)
    digest = digest * 1000003 + cell;
  std::printf("%s: %lx\n", name, digest);
}

static void triad() {
  Cells a(N), b = scrambled(1, 1000), c = scrambled(2, 1000);
#pragma tornado parallel
  for (int i = N - 1; i >= 0; i--)
    a[i] = b[i] + i * c[i];
  print("triad", a);
}

static void stencil() {
  Cells next(N, -1), now = scrambled(3, 1000);
#pragma tornado parallel
  for (int i = 1; i < SIDE - 1; i++)
    for (int j = 1; j < SIDE - 1; j++) {
      int at = i * SIDE + j;
      next[at] = now[at - SIDE] + 2 * now[at + SIDE] + 3 * now[at - 1] + 4 * now[at + 1];
    }
  print("stencil", next);
}

// Each value comes up in every slice. The loop starts from what it also leaves in `first`.
static void search() {
  Cells values = scrambled(4, 100);
  int least = 1000, first = 7, most = -1, last = -1, lastOdd = -1, rare = -1, i;
  long sum = 5;
  values[N / 5] = 50000;
#pragma tornado parallel
  for (i = first; i < N; i++) {
    sum += values[i];
    if (values[i] < least) {
      least = values[i];
      first = i;
    }
    if (values[i] % 100 >= most) {
      most = values[i] % 100;
      last = i;
    }
    if (values[i] % 2)
      lastOdd = i;
    if (values[i] > 100)
      rare = i;
  }
  std::printf("search: %ld, %d at %d, %d at %d, %d %d %d\n", sum, least, first, most, last, lastOdd,
              rare, i);
}

static void histogram() {
  Cells keys = scrambled(5, 1000), counts(BINS, 3);
#pragma tornado parallel
  for (int i = 0; i < N; i++)
    counts[keys[i] % BINS] += 1;
  print("histogram", counts);
}

// It runs in tiles. All rows need all of `right`.
static void product() {
  constexpr int ROWS = N / 32;
  Cells result(N), left = scrambled(6, 10), right = scrambled(7, 10);
#pragma tornado parallel
  for (int i = 0; i < ROWS; i++)
    for (int j = 0; j < 32; j++) {
      int sum = i;
      for (int k = 0; k < 32; k++)
        sum += left[i * 32 + k] * right[k * 32 + j];
      result[i * 32 + j] = sum;
    }
  print("product", result);
}

// Neighbouring slices add to the same element.
static void spread() {
  Cells loads = scrambled(8, 1000), nodes(N + 1, 1);
#pragma tornado parallel
  for (int i = 0; i < N; i++) {
    nodes[i] += loads[i];
    nodes[i + 1] += 2 * loads[i];
  }
  print("spread", nodes);
}

static void update(int *totals, const int *amounts) {
#pragma tornado parallel
  for (int i = 0; i < N; i++) {
    if (amounts[i] < 0)
      throw std::domain_error("negative");
    totals[i] += amounts[i];
  }
}

static void convert(int *halves, const int *amounts) {
#pragma tornado parallel
  for (int i = 0; i < N; i++) {
    if (amounts[i] < 0)
      throw std::domain_error("negative");
    halves[i] = amounts[i] / 2;
  }
}

// The second call fails half-way. What comes before must be done once, and the rest not at all.
static void failing(void (*loop)(int *, const int *)) {
  Cells output(N, 1);
  for (int call = 0; call < 2; call++) {
    Cells amounts = scrambled(9 + call, 1000);
    amounts[N / 2 + 99] *= call ? -1 : 1;
    try {
      loop(output.data(), amounts.data());
    } catch (const std::domain_error &error) {
      std::puts(error.what());
    }
    print("failing", output);
  }
}

static void transpose() {
  Cells to(N), from = scrambled(11, 1000);
#pragma tornado parallel
  for (int i = 0; i < SIDE; i++)
    for (int j = 0; j < SIDE; j++)
      to[j * SIDE + i] = from[i * SIDE + j];
  print("transpose", to);
}

// No batch by itself would see that one iteration reads what another writes.
static void shift(int *to, const int *from) {
#pragma tornado parallel
  for (int i = 0; i < N / 2 + 9; i++)
    to[i] = from[i] + 1;
}

int main(int argc, char **argv) {
  for (int index = 1; index < argc; index++) {
    auto is = [&](const char *name) { return std::strcmp(argv[index], name) == 0; };
    if (is("triad")) triad();
    if (is("stencil")) stencil();
    if (is("search")) search();
    if (is("histogram")) histogram();
    if (is("product")) product();
    if (is("spread")) spread();
    if (is("update")) failing(update);
    if (is("convert")) failing(convert);
    if (is("transpose")) transpose();
    if (is("shift")) {
      Cells cells = scrambled(12, 1000);
      shift(&cells[N / 2 - 9], &cells[0]);
      print("shift", cells);
    }
  }
}
