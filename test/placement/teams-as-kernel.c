// OpenMP's teams run on the device under default settings, however short they are: the host would
// give them fewer threads than the program counts on. The region needs no braces.
//
// RUN: tornado-cc -O1 -fopenmp -foffload=disable --tornado-from=openmp %s -o %t
// RUN: env OMP_NUM_THREADS=2 %t | grep -x 256
#include <omp.h>
#include <stdio.h>

int main(void) {
  static int marks[256];
#pragma omp target teams num_teams(4) thread_limit(64) map(tofrom : marks)
#pragma omp parallel
  marks[omp_get_team_num() * 64 + omp_get_thread_num()] = 1;
  int sum = 0;
  for (int i = 0; i < 256; i++)
    sum += marks[i];
  printf("%d\n", sum);
}
