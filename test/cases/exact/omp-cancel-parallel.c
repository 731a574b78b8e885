// A team that is cancelled before an `omp for` leaves its region, and waits at no meeting.
// expect: any
// fallback: synchronisation
// flags: -fopenmp
// tornado-flags: --tornado-from=openmp
// env: OMP_NUM_THREADS=2 OMP_CANCELLATION=true
#include <omp.h>
#include <stdio.h>
#include <unistd.h>
static int a[10000];
int main(void) {
  alarm(10);
#pragma omp parallel
  {
    if (omp_get_thread_num() == 1) {
      usleep(200000);
#pragma omp cancel parallel
    }
#pragma omp for
    for (int i = 0; i < 10000; i++) a[i] = i;
  }
  puts("left the region");
}
