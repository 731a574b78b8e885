// The pragmas of another file's function keep their meaning. A loop whose callee needs the host's
// threads stays on the host.
// flags: -fopenmp
// tornado-flags: --tornado-from=openmp
// env: KMP_TEAMS_THREAD_LIMIT=1024 KMP_WARNINGS=0
// expect: any
// fallback: synchronisation, thread-number
#include "callees.h"

#include <omp.h>
#include <stdio.h>

enum { count = 4096, teams = 4, width = count / teams };
static int out[count];

static void show(void) {
  long sum = 0;
  for (int i = 0; i < count; i++)
    sum += (long)out[i] * (i % 7);
  printf("%ld\n", sum);
}

int main(void) {
#pragma omp parallel for
  for (int i = 0; i < count; i++)
    out[i] = with_private_copy(i);
  show();
#pragma omp parallel for
  for (int i = 0; i < count; i++)
    out[i] = with_threads_scratch(i);
  show();
#pragma omp parallel for
  for (int i = 0; i < count; i++)
    add_in_turn(&out[i % 8], i);
  show();

#pragma omp target teams num_teams(teams) thread_limit(32) map(tofrom : out)
  {
#pragma omp parallel
    step_once(&out[omp_get_team_num()]);
  }
  show();
#pragma omp target teams num_teams(teams) thread_limit(32) map(tofrom : out)
  {
#pragma omp parallel
    for (int k = omp_get_thread_num(); k < width; k += omp_get_num_threads())
      out[omp_get_team_num() * width + k] += with_own_team();
  }
  show();
  return 0;
}
