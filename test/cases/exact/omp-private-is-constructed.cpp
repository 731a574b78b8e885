// A private object of a class is constructed, and the original keeps its value.
// flags: -fopenmp
// tornado-flags: --tornado-from=openmp
// env: OMP_NUM_THREADS=2
#include <cstdio>
struct Work { int scale = 3; int value = 0; };
static int a[10000];
int main(int argc, char **) {
  Work w;
  w.scale = 100 * argc;
#pragma omp parallel for private(w)
  for (int i = 0; i < 10000; i++) {
    w.value = i * w.scale;
    a[i] = w.value;
  }
  std::printf("%d %d %d\n", a[9999], w.scale, w.value);
}
