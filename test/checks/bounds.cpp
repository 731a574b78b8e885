// `bounds` names the element, the line and the first iteration that leaves an object.
//
// RUN: tornado-c++ -O2 %s -o %t
// RUN: export TORNADO_CHECK=bounds
// RUN: %{passes} %{offloads} %t legal | FileCheck --check-prefix=LEGAL --implicit-check-not=tornado %s
// RUN: %{finds} %t heap | FileCheck --check-prefix=HEAP %s
// RUN: %{finds} %t static | FileCheck --check-prefix=STATIC %s
// RUN: %{finds} %t stack | FileCheck --check-prefix=STACK %s
// RUN: %{finds} %t unmapped | FileCheck --check-prefix=UNMAPPED %s
// RUN: %{finds} %t container | FileCheck --check-prefix=CONTAINER %s
// RUN: %{finds} %t clause | FileCheck --check-prefix=CLAUSE %s
// RUN: %{finds} %t table | FileCheck --check-prefix=TABLE %s
// RUN: %{finds} %t rows | FileCheck --check-prefix=ROWS %s
// RUN: %{passes} %t unknown | FileCheck --check-prefix=UNKNOWN %s
#include <cstdio>
#include <string>
#include <vector>

#include <sys/mman.h>

constexpr int n = 1024;
static int fixed[n];

static void fill(int *cells, int first, int end) {
  // HEAP: error: TORNADO_CHECK=bounds: loop 'fill' ({{.*}}bounds.cpp:[[#@LINE+8]]):
  // HEAP-SAME: iteration i=1024 writes cells[1024] at bounds.cpp:[[#@LINE+9]],
  // HEAP-SAME: outside its heap block, which holds cells[0] to cells[1023]
  // STATIC: iteration i=-1 writes cells[-1] {{.*}} outside its variable
  // STACK: iteration i=10 writes cells[10] {{.*}} which holds cells[0] to cells[9]
  // UNMAPPED: iteration i=1024 writes cells[1024] {{.*}} where the program has no memory
  // UNKNOWN: warning: TORNADO_CHECK=bounds does not cover 'cells' in loop 'fill' {{.*}} not known
  // UNKNOWN-NOT: warning
#pragma tornado parallel
  for (int i = first; i < end; i++)
    cells[i] = i;
}

static long gather(const std::vector<int> &places, const std::vector<int> &cells, const int *part) {
  static const int weights[] = {1, 2, 3, 4};
  long sum = 0;
#pragma tornado parallel in(part[0 : 200])
  for (std::size_t i = 0; i < places.size(); i++) {
    // CONTAINER: iteration i=40 reads cells[300] at bounds.cpp:[[#@LINE+1]], outside its container
    sum += cells[places[i]];
    // CLAUSE: iteration i=40 reads part[250] at bounds.cpp:[[#@LINE+1]], outside the section
    sum += part[places[i]];
    // TABLE: iteration i=40 reads weights[4] at bounds.cpp:[[#@LINE+1]], outside its variable
    sum += weights[places[i] / 40];
  }
  return sum;
}

static void clear(int **rows, int width) {
  // ROWS: iteration y=2 writes rows[][100] at bounds.cpp:[[#@LINE+4]], outside its heap block
#pragma tornado parallel
  for (int y = 0; y < 3; y++)
    for (int x = 0; x < width; x++)
      rows[y][x] = 0;
}

static void onStack(int end) {
  int cells[10];
  fill(cells, 0, end);
  std::printf("%d\n", cells[9]);
}

static int *beforeGap() {
  void *pages = mmap(nullptr, 3 * 4096, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  mprotect(pages, 4096, PROT_READ | PROT_WRITE);
  return static_cast<int *>(pages);
}

int main(int, char **arguments) {
  const std::string name = arguments[1];
  if (name == "unmapped" || name == "unknown") {
    int *mapped = beforeGap();
    fill(mapped, 0, n);
    fill(mapped, 0, n + (name == "unmapped"));
    return 0;
  }
  int *block = new int[n];
  fill(block, 0, n + (name == "heap"));
  fill(fixed, name == "static" ? -1 : 0, n);
  // Subscripts from 1 are within the array, although the pointer is not.
  fill(block - 1, 1, n + 1);
  onStack(10 + (name == "stack"));

  std::vector<int> places(100, 7), cells(n, 1);
  cells.resize(300);
  places[40] = places[90] = name == "container" ? 300
                            : name == "clause"  ? 250
                            : name == "table"   ? 160
                                                : 159;
  long sum = gather(places, cells, block);
  static int *rows[] = {new int[101], new int[101], new int[100]};
  clear(rows, 100 + (name == "rows"));
  // LEGAL: 9
  // LEGAL-NEXT: 1310
  std::printf("%ld\n", sum);
}
