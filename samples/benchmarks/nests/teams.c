// A sum of squares in OpenMP that was written for a GPU, with team and thread numbers, an array for
// each team, and barriers. It is built with -fopenmp and --tornado-from=openmp. SIZE is the length
// of the vector.
#include "../program.h"

#include <omp.h>

enum { THREADS = 256, MAX_TEAMS = 1024 };

static void add_squares(int teams, int n, const double *values, double *parts) {
#pragma omp target teams num_teams(teams) thread_limit(THREADS) map(to : values[0 : n])            \
    map(tofrom : parts[0 : teams])
  {
    double sums[THREADS];
#pragma omp parallel
    {
      const int me = omp_get_thread_num(), threads = omp_get_num_threads();
      double sum = 0;
      for (int i = omp_get_team_num() * threads + me; i < n; i += omp_get_num_teams() * threads)
        sum += values[i] * values[i];
      sums[me] = sum;
      for (int width = THREADS / 2; width > 0; width /= 2) {
#pragma omp barrier
        if (me < width && me + width < threads)
          sums[me] += sums[me + width];
      }
      if (me == 0)
        parts[omp_get_team_num()] = sums[0];
    }
  }
}

int main(int argc, char **argv) {
  Benchmark benchmark = benchmark_start(argc, argv, 1 << 27, 1 << 30);
  const int n = benchmark.size, wanted = 1 + n / (16 * THREADS);
  const int teams = wanted < MAX_TEAMS ? wanted : MAX_TEAMS;
  // No value is near zero, so that a single lost one fails the check at the default size.
  double *values = random_doubles(n, 1, 1, 2), *parts = allocate(teams, sizeof *parts);

  REPEAT(&benchmark, add_squares, teams, n, values, parts);

  double result = 0, expected = 0;
  for (int team = 0; team < teams; team++)
    result += parts[team];
  for (int i = 0; i < n; i++)
    expected += values[i] * values[i];
  return benchmark_finish(&benchmark, result, is_close(result, expected));
}
