// A team sets up, runs two parallel regions, and finishes alone, with variables that its threads share.
// flags: -fopenmp
// tornado-flags: --tornado-from=openmp
// The plain build must get all the teams that it asks for, which LLVM's runtime limits to the cores.
// env: KMP_TEAMS_THREAD_LIMIT=1024 KMP_WARNINGS=0
#include <cstdio>
#include <omp.h>
#include <vector>

static int place() { return omp_get_thread_num(); }

static void smooth(const int *in, int *out, int *totals, int teams) {
#pragma omp target teams num_teams(teams) thread_limit(64) map(to : in[0 : teams * 100])            \
    map(from : out[0 : teams * 100], totals[0 : teams])
  {
    const int team = omp_get_team_num();
    int tile[100], total = team;
    total *= 2;
#pragma omp parallel
    {
      for (int k = place(); k < 100; k += omp_get_num_threads())
        tile[k] = in[team * 100 + k];
#pragma omp barrier
      for (int k = place(); k < 100; k += omp_get_num_threads())
        out[team * 100 + k] = tile[k] + tile[99 - k];
    }
#pragma omp parallel
    for (int k = place(); k < 100; k += omp_get_num_threads()) {
#pragma omp atomic
      total += tile[k];
    }
    totals[team] = total;
  }
}

int main() {
  const int teams = 9;
  std::vector<int> in(teams * 100), out(teams * 100), totals(teams);
  for (int i = 0; i < teams * 100; i++)
    in[i] = i * 13 % 101;
  smooth(in.data(), out.data(), totals.data(), teams);
  std::printf("%d %d %d %d\n", out[5], out[teams * 100 - 3], totals[0], totals[teams - 1]);
}
