// A trace finds the fields of records wherever its pool has put their array.
//
// RUN: %{scratch} && tornado-cc -O2 %s -o records
// RUN: env TORNADO_CHECK=all ./records 100 2>&1 | FileCheck %s --implicit-check-not=error
// RUN: env TORNADO_CHECK=all ./records 101 2>&1 | FileCheck %s --implicit-check-not=error
// CHECK: 99
#include <stdio.h>
#include <stdlib.h>

struct Record {
  int a, b, c, place;
};

int main(int argc, char **argv) {
  const int n = atoi(argv[argc - 1]);
  struct Record *records = calloc(n, sizeof *records);
  double *out = calloc(n, sizeof *out);
  for (int i = 0; i < n; i++)
    records[i].place = i;
#pragma tornado parallel
  for (int i = 0; i < n; i++)
    out[records[i].place] = i;
  printf("%g\n", out[99]);
  free(records);
  free(out);
}
