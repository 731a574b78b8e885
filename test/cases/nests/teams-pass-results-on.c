// The team that finishes last sees what all others have stored in a volatile array.
// flags: -fopenmp
// tornado-flags: --tornado-from=openmp
// min-device-runs: 3
// Oclgrind has no fence that reaches other groups.
// oclgrind: no
#include <omp.h>
#include <stdio.h>

enum { TEAMS = 300, THREADS = 32, N = 50000 };
static int terms[N], parts[TEAMS];

static void add_up(const int *in, volatile int *partial, unsigned *finished, int *total) {
#pragma omp target teams num_teams(TEAMS) thread_limit(THREADS) map(to : in[0 : N])                \
    map(tofrom : partial[0 : TEAMS], finished[0 : 1], total[0 : 1])
  {
    int sum, is_last;
#pragma omp parallel
    {
      const int me = omp_get_thread_num(), threads = omp_get_num_threads(),
                team = omp_get_team_num(), teams = omp_get_num_teams();
      if (me == 0)
        sum = 0;
#pragma omp barrier
      for (int i = team * threads + me; i < N; i += teams * threads) {
#pragma omp atomic
        sum += in[i];
      }
#pragma omp barrier
      if (me == 0) {
        partial[team] = sum;
        unsigned before;
#pragma omp atomic capture
        before = (*finished)++;
        is_last = before == teams - 1u;
      }
#pragma omp barrier
      for (int other = me; is_last && other < teams; other += threads) {
#pragma omp atomic
        *total += partial[other];
      }
    }
  }
}

int main(void) {
  for (int round = 1; round <= 3; round++) {
    for (int i = 0; i < N; i++)
      terms[i] = i * round % 17;
    unsigned finished = 0;
    int total = 0;
    add_up(terms, parts, &finished, &total);
    printf("%d\n", total);
  }
}
