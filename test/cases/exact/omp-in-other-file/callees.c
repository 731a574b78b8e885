#include "callees.h"

#include <omp.h>

int with_private_copy(int i) {
  int kept = 1, parts[4];
#pragma omp parallel for private(kept)
  for (int k = 0; k < 4; k++) {
    kept = k + i;
    parts[k] = kept;
  }
  return kept + parts[2];
}

static int scratch[16];
#pragma omp threadprivate(scratch)

int with_threads_scratch(int i) {
  for (int k = 0; k < 16; k++)
    scratch[(k + i) % 16] = i + k;
  return scratch[i * 7 % 16];
}

void add_in_turn(int *sum, int value) {
#pragma omp critical
  *sum = (*sum + value) % 1009;
}

void step_once(int *counter) {
#pragma omp single
  ++*counter;
}

int with_own_team(void) {
  int numbers[4];
#pragma omp parallel for num_threads(1)
  for (int k = 0; k < 4; k++)
    numbers[k] = omp_get_thread_num() + omp_get_num_threads();
  return numbers[3];
}
