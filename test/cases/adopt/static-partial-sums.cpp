// Under a static schedule, sums for each thread are offloaded if the program only adds all of their
// rows up. The tables are an array, vectors, and rows behind two pointers.
// flags: -fopenmp
// tornado-flags: --tornado-from=openmp
// env: OMP_NUM_THREADS=3 OMP_WAIT_POLICY=passive
#include <omp.h>

#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <vector>

constexpr int size = 6000, threads = 3, kinds = 5, width = 7;
static int value[size];

static void inArray() {
  static struct {
    long sum;
    char padding[56];
  } partial[threads];
  for (int round = 1; round < 3; round++) {
    std::memset(partial, 0, sizeof partial);
#pragma omp parallel for schedule(static)
    for (int i = 0; i < size; i++)
      partial[omp_get_thread_num()].sum += round * value[i];
    long sum = 0;
    for (int thread = 0; thread < threads; thread++)
      sum += partial[thread].sum;
    std::printf("%ld\n", sum);
  }
}

static void inVectors(int rows) {
  std::vector<std::vector<int>> counts(rows, std::vector<int>(kinds));
  std::vector<double> halves(rows);
#pragma omp parallel for schedule(static)
  for (int i = 0; i < size; i++) {
    const int me = omp_get_thread_num();
    counts[me][value[i] % kinds]++;
    halves[me] += value[i] / 2.0;
  }
  int all[kinds] = {};
  double half = 0;
  for (int thread = 0; thread < rows; thread++) {
    half += halves[thread];
    for (int kind = 0; kind < kinds; kind++)
      all[kind] += counts[thread][kind];
  }
  std::printf("%d %d %.1f\n", all[0], all[kinds - 1], half);
}

static void behindPointers() {
  int rows;
  float ***sums, all[kinds][width] = {};
  rows = omp_get_max_threads();
  sums = (float ***)std::malloc(rows * sizeof *sums);
  sums[0] = (float **)std::malloc(rows * kinds * sizeof(float *));
  for (int thread = 1; thread < rows; thread++)
    sums[thread] = sums[thread - 1] + kinds;
  for (int thread = 0; thread < rows; thread++)
    for (int kind = 0; kind < kinds; kind++)
      sums[thread][kind] = (float *)std::calloc(width, sizeof(float));
  for (int round = 0; round < 3; round++) {
#pragma omp parallel
    {
      int me = omp_get_thread_num();
#pragma omp for schedule(static)
      for (int i = 0; i < size; i++)
        for (int j = 0; j < width; j++)
          sums[me][(value[i] + round) % kinds][j] += value[i] % (j + 2);
    }
    for (int kind = 0; kind < kinds; kind++)
      for (int thread = 0; thread < rows; thread++)
        for (int j = 0; j < width; j++) {
          all[kind][j] += sums[thread][kind][j];
          sums[thread][kind][j] = 0;
        }
    std::printf("%g %g\n", all[0][0], all[kinds - 1][width - 1]);
  }
  for (int thread = 0; thread < rows; thread++)
    for (int kind = 0; kind < kinds; kind++)
      std::free(sums[thread][kind]);
  std::free(sums[0]);
  std::free(sums);
}

int main() {
  for (int i = 0; i < size; i++)
    value[i] = i * 37 % 1001;
  inArray();
  inVectors(threads);
  behindPointers();
}
