// Every refused loop is reported: as a warning, or as an error under --tornado-strict.
//
// RUN: tornado gcc -c %s -o %t.o 2>&1 | FileCheck -DLEVEL=warning %s
// RUN: test -s %t.o
// RUN: %{rejected} gcc --tornado-strict %s | FileCheck -DLEVEL=error %s
// RUN: %{rejected} clang-19 --tornado-strict %s | FileCheck -DLEVEL=error %s
// RUN: env TORNADO_FLAGS=--tornado-strict %{rejected} gcc %s | FileCheck -DLEVEL=error %s
// RUN: rm -f %t.c && not tornado translate --strict %s -o %t.c 2>&1 | FileCheck -DLEVEL=error %s
// RUN: not test -e %t.c
//
// -w hides the warnings, but not the errors.
// RUN: tornado gcc -w -c %s -o %t.o 2>&1 | count 0
// RUN: %{rejected} gcc -w --tornado-strict %s | FileCheck -DLEVEL=error %s
int elsewhere(int);

void three_loops(int *a, int n) {
#pragma tornado parallel
  for (int i = 0; i < n; i++)
    a[i] = elsewhere(i);
// CHECK: strict.c:[[#@LINE-1]]:12: [[LEVEL]]: loop 'three_loops' stays on the host

#pragma tornado parallel
  for (int i = 0; i < n; i++)
    a[i] *= 2;
// CHECK-NOT: three_loops#2

#pragma tornado parallel name(search)
  for (int i = 0; i < n; i++)
    if (a[i] < 0)
      return;
// CHECK: strict.c:[[#@LINE-1]]:7: [[LEVEL]]: loop 'search' stays on the host: 'return' leaves
}
