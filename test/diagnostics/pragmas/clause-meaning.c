// A clause that does not fit its loop or its variable is an error.
//
// RUN: %{rejected} gcc %s \
// RUN:   | FileCheck --strict-whitespace --implicit-check-not=error: %s

void f(int *a, int n, int sum) {
#pragma tornado parallel collapse(2)
// CHECK: clause-meaning.c:[[#@LINE-1]]:35: error: 'collapse' asks for 2 nested loops, but there is 1
// CHECK-NEXT: | #pragma tornado parallel collapse(2)
// CHECK-NEXT: |                                   ^
  for (int i = 0; i < n; i++) a[i] = i;

#pragma tornado parallel collapse(0)
// CHECK: clause-meaning.c:[[#@LINE-1]]:35: error: 'collapse' takes a positive integer constant
// CHECK-NEXT: | #pragma tornado parallel collapse(0)
// CHECK-NEXT: |                                   ^
  for (int i = 0; i < n; i++) a[i] = i;

#pragma tornado parallel collapse(n)
// CHECK: clause-meaning.c:[[#@LINE-1]]:35: error: 'collapse' takes a positive integer constant
// CHECK-NEXT: | #pragma tornado parallel collapse(n)
// CHECK-NEXT: |                                   ^
  for (int i = 0; i < n; i++) a[i] = i;

#pragma tornado parallel out(a)
// CHECK: clause-meaning.c:[[#@LINE-1]]:30: error: a pointer needs a section here, such as 'a[0:n]'
// CHECK-NEXT: | #pragma tornado parallel out(a)
// CHECK-NEXT: |                              ^
  for (int i = 0; i < n; i++) a[i] = i;

#pragma tornado parallel private(42)
// CHECK: clause-meaning.c:[[#@LINE-1]]:34: error: expected a variable, or a section such as 'a[0:n]'
// CHECK-NEXT: | #pragma tornado parallel private(42)
// CHECK-NEXT: |                                  ^
  for (int i = 0; i < n; i++) a[i] = i;
}
