#include <omp.h>

void mirror(int *row, int length) {
  for (int k = omp_get_thread_num(); k < length / 2; k += omp_get_num_threads()) {
    int low = row[k];
    row[k] = row[length - 1 - k];
    row[length - 1 - k] = low;
  }
#pragma omp barrier
}
