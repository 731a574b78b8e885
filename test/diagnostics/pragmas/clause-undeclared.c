// A misspelt variable in a clause is an error, although the host compiler never reads it.
//
// RUN: %{rejected} gcc %s \
// RUN:   | FileCheck --strict-whitespace --implicit-check-not=error: %s

void f(int *a, int n, int total) {
#pragma tornado parallel reduction(+: totl)
// CHECK: clause-undeclared.c:[[#@LINE-1]]:39: error: use of undeclared identifier 'totl'; did you mean 'total'?
// CHECK-NEXT: | #pragma tornado parallel reduction(+: totl)
// CHECK-NEXT: |                                       ^
  for (int i = 0; i < n; i++) a[i] = i;
}
