void count_in(long *bin) {
#pragma omp atomic
  ++*bin;
}
