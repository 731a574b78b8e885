// While a fusion waits for the device, its own loops get no kernels.
//
// REQUIRES: several-cores
// RUN: %{scratch} && tornado-cc -O2 --tornado-strict %s -o fusion
// RUN: env TORNADO_PLACEMENT=estimated TORNADO_LOG=kernels TORNADO_PROFILE=p.json ./fusion 2> log \
// RUN:   | grep -x '3000 6000'
// RUN: %{holds} p.json 'host_runs > 0' 'device_runs > 0' 'host_runs + device_runs == 6000'
// RUN: grep -q 'fused with' log && not grep -v 'fused with' log
#include <stdio.h>

enum { N = 1 << 18 };
static float a[N], b[N];

int main(void) {
  for (int step = 0; step < 3000; step++) {
#pragma tornado parallel
    for (int i = 0; i < N; i++)
      a[i] += 1;
#pragma tornado parallel
    for (int i = 0; i < N; i++)
      b[i] = a[i] * 2;
  }
  printf("%g %g\n", a[N - 1], b[0]);
}
