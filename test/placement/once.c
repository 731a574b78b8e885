// A huge loop that runs once goes to the device with nothing known of it. What is learned is
// stored, and does no harm if it is damaged.
//
// RUN: %{scratch} && tornado-cc -O2 --tornado-strict %s -o once
// RUN: export TORNADO_CACHE_DIR=$PWD/cache TORNADO_PROFILE=p.json
// RUN: ./once 1600 | grep -x right && %{totals} p.json device_runs=1 host_runs=0
// RUN: ls cache/placement/*.history | count 2
//
// RUN: for file in cache/placement/*; do truncate -s -9 $file; done
// RUN: ./once 1600 2>&1 | grep -x right && %{totals} p.json device_runs=1 kernel_builds=0
// RUN: ./once 20 | grep -x right && %{totals} p.json host_runs=1 startup_seconds=0
//
// Nor is a folder needed, or a device.
// RUN: rm -r cache/placement && touch cache/placement
// RUN: ./once 1600 2>&1 | grep -x right && %{totals} p.json device_runs=1
// RUN: mkdir none && env OCL_ICD_VENDORS=$PWD/none ./once 1000 2>&1 | grep -x right
// RUN: %{totals} p.json host_runs=1
#include <stdio.h>
#include <stdlib.h>

int main(int argc, char **argv) {
  int n = atoi(argv[1]);
  float *a = malloc(sizeof(float[n][n])), *c = calloc(n * n, sizeof *c);
  for (int i = 0; i < n * n; i++)
    a[i] = 1 + i / n % 2;
#pragma tornado parallel
  for (int i = 0; i < n; i++)
    for (int k = 0; k < n; k++)
      for (int j = 0; j < n; j++)
        c[i * n + j] += a[i * n + k] * a[k * n + j];
  puts(c[0] == 1.5 * n && c[n * n - 1] == 3 * n ? "right" : "wrong");
}
