// RUN: tornado gcc --tornado-strict %s -o %t
// RUN: %{offloads} %t | grep -x 333300
// RUN: not %t fail 2>&1 | FileCheck --check-prefix=FAILS --implicit-check-not=tornado %s
// RUN: not env TORNADO_REQUIRE_DEVICE=1 %t fail 2>&1 \
// RUN:   | FileCheck --check-prefix=FAILS --implicit-check-not=tornado %s
// RUN: not env TORNADO_LOG=fallback %t fail 2>&1 | FileCheck --check-prefixes=LOG,FAILS %s
#include "../Inputs/check.h"
#include <stdlib.h>

int main(int argc, char **argv) {
  int in[N], out[N];
  for (int i = 0; i < N; i++)
    in[i] = argc > 1 && i % 40 == 37 ? -i : i;
#pragma tornado parallel
  for (int i = 0; i < N; i++) {
    if (in[i] < 0) {
      fprintf(stderr, "element %d is negative\n", i);
      exit(1);
    }
    out[i] = in[i];
  }
  print_checksum(out, N);
}
// LOG: tornado: loop 'main' ({{.*}}failing-path.c:[[#@LINE-10]]) runs on the host:
// LOG-SAME: an iteration took a path that fails [tornado-failing-path]
// FAILS: element 37 is negative
// FAILS-NOT: element
