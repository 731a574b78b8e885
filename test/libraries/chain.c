// A file without a pragma keeps its data on the device from call to call.
// RUN: %{scratch} && tornado-gcc -O1 --tornado-libraries %s -o chain -lopenblas
// RUN: TORNADO_PROFILE=profile.json ./chain | grep -x 331776
// RUN: %{totals} profile.json device_runs=4 host_runs=0 bytes_to_device=4608 bytes_to_host=8
// RUN: TORNADO_CHECK=results ./chain 2>&1 | grep "does not cover .*gemm.*: only loops are checked"
// RUN: tornado-gcc -O1 -flto --tornado-libraries %s -o chain -lopenblas
// RUN: TORNADO_PROFILE=profile.json ./chain && %{totals} profile.json bytes_to_host=8
#include <cblas.h>
#include <stdio.h>
#include <stdlib.h>

enum { N = 24 };

int main(void) {
  double *ones = malloc(N * N * sizeof *ones);
  double *powers[] = {malloc(N * N * sizeof *ones), malloc(N * N * sizeof *ones)};
  for (int i = 0; i < N * N; i++)
    ones[i] = 1;
  for (int step = 0; step < 4; step++)
    cblas_dgemm(CblasRowMajor, CblasNoTrans, CblasNoTrans, N, N, N, 1, ones, N,
                step ? powers[1 - step % 2] : ones, N, 0, powers[step % 2], N);
  printf("%g\n", powers[1][N + 2]);
  free(powers[0]);
  free(powers[1]);
  free(ones);
  return 0;
}
