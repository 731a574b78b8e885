// A long-running loop is built again for the arguments that keep their values, and stays right when
// one of them changes after all, which takes a third build.
// RUN: %{scratch} && gcc -O2 %s -o plain && ./plain > expected
// RUN: tornado-gcc -O2 --tornado-strict %s -o fixed
// RUN: env TORNADO_CACHE_DIR=%t/cache TORNADO_PROFILE=profile.json ./fixed | diff expected -
// RUN: FileCheck %s < profile.json
// CHECK: "device_runs": 100, "host_runs": 0, {{.*}} "kernel_builds": 3
#include <stdio.h>

enum { N = 1 << 22 };

static unsigned cells[N];

static void stir(unsigned step, unsigned modulus) {
#pragma tornado parallel
  for (int i = 0; i < N; i++)
    cells[i] = (cells[i] * 77 + i + step) % modulus + (i + step) / modulus;
}

int main(void) {
  for (unsigned step = 0; step < 100; step++)
    stir(step, step < 98 ? 1009 : 1013);
  unsigned long hash = 0;
  for (int i = 0; i < N; i++)
    hash = hash * 31 + cells[i];
  printf("%lu\n", hash);
  return 0;
}
