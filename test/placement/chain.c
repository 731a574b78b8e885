// Large and tiny loops that share their arrays move to the device together, and stay there. If the
// host wants the arrays between any two loops, they do not.
//
// REQUIRES: several-cores
// RUN: %{scratch} && tornado-cc -O2 --tornado-strict %s -o chain
// RUN: export TORNADO_PLACEMENT=estimated TORNADO_ZERO_COPY=0
// RUN: env TORNADO_DEVICE=host ./chain > expected
// RUN: env TORNADO_PROFILE=p.json TORNADO_LOG=fallback ./chain 2> first | diff expected -
// RUN: %{holds} p.json 'host_runs > 0' 'device_runs > 500' \
// RUN:   'bytes_to_device + bytes_to_host < 12 * 2**21'
//
// Estimates alone give the same placement each time, whatever is in the cache.
// RUN: env TORNADO_LOG=fallback ./chain 2> second | diff expected - && diff first second
//
// RUN: env TORNADO_DEVICE=host ./chain interrupted > expected
// RUN: env TORNADO_PROFILE=p.json ./chain interrupted | diff expected -
// RUN: %{holds} p.json 'device_runs < host_runs / 20'
#include <sched.h>
#include <stdio.h>

enum { N = 1 << 18 };
// They are external, so that unseen code could reach them.
double now[N], next[N];

static void smooth(double *to, const double *from) {
#pragma tornado parallel
  for (int i = 4; i < N; i++)
    to[i] = 0.5 * (from[i - 1] + from[i]);
}

static void fixBorder(double *values) {
#pragma tornado parallel
  for (int i = 0; i < 4; i++)
    values[i] = values[N - 1 - i];
}

int main(int argc, char **argv) {
  for (int i = 0; i < N; i++)
    now[i] = i % 1000;
  for (int step = 0; step < 2000; step++) {
    smooth(next, now);
    fixBorder(next);
    if (argc > 1)
      sched_yield();
    smooth(now, next);
    fixBorder(now);
    if (argc > 1)
      sched_yield();
  }
  printf("%g %g %g\n", now[0], now[500], now[N - 1]);
}
