// A misspelt pragma or clause is an error, with the nearest word or else the list of them.
//
// RUN: %{rejected} gcc %s \
// RUN:   | FileCheck --strict-whitespace --implicit-check-not=error: %s
// RUN: %{rejected} clang-19 %s \
// RUN:   | FileCheck --strict-whitespace --implicit-check-not=error: %s

void f(int *a, int n, int sum) {
#pragma tornado paralel
// CHECK: misspelt.c:[[#@LINE-1]]:17: error: unknown pragma 'tornado paralel'; did you mean 'parallel'?
// CHECK-NEXT: | #pragma tornado paralel
// CHECK-NEXT: |                 ^
  for (int i = 0; i < n; i++) a[i] = i;

#pragma tornado PARALLEL
// CHECK: misspelt.c:[[#@LINE-1]]:17: error: unknown pragma 'tornado PARALLEL'; did you mean 'parallel'?
// CHECK-NEXT: | #pragma tornado PARALLEL
// CHECK-NEXT: |                 ^
  for (int i = 0; i < n; i++) a[i] = i;

#pragma tornado atmoic
// CHECK: misspelt.c:[[#@LINE-1]]:17: error: unknown pragma 'tornado atmoic'; did you mean 'atomic'?
// CHECK-NEXT: | #pragma tornado atmoic
// CHECK-NEXT: |                 ^
  sum++;

#pragma tornado vectorise
// CHECK: misspelt.c:[[#@LINE-1]]:17: error: unknown pragma 'tornado vectorise'; expected one of: parallel, atomic
// CHECK-NEXT: | #pragma tornado vectorise
// CHECK-NEXT: |                 ^
  for (int i = 0; i < n; i++) a[i] = i;

#pragma tornado
// CHECK: misspelt.c:[[#@LINE-1]]:16: error: expected 'parallel', 'atomic'
// CHECK-NEXT: | #pragma tornado
// CHECK-NEXT: |                ^
  for (int i = 0; i < n; i++) a[i] = i;

#pragma tornado parallel colapse(1)
// CHECK: misspelt.c:[[#@LINE-1]]:26: error: unknown clause 'colapse'; did you mean 'collapse'?
// CHECK-NEXT: | #pragma tornado parallel colapse(1)
// CHECK-NEXT: |                          ^
  for (int i = 0; i < n; i++) a[i] = i;

#pragma tornado parallel name(second) reduce(+: sum)
// CHECK: misspelt.c:[[#@LINE-1]]:39: error: unknown clause 'reduce'; 
// CHECK-NEXT: | #pragma tornado parallel name(second) reduce(+: sum)
// CHECK-NEXT: |                                       ^
  for (int i = 0; i < n; i++) a[i] = i;

#pragma tornado parallel privat(sum)
// CHECK: misspelt.c:[[#@LINE-1]]:26: error: unknown clause 'privat'; did you mean 'private'?
// CHECK-NEXT: | #pragma tornado parallel privat(sum)
// CHECK-NEXT: |                          ^
  for (int i = 0; i < n; i++) a[i] = i;

#pragma tornado parallel num_threads(4)
// CHECK: misspelt.c:[[#@LINE-1]]:26: error: unknown clause 'num_threads'; expected one of: name, collapse,
// CHECK-NEXT: | #pragma tornado parallel num_threads(4)
// CHECK-NEXT: |                          ^
  for (int i = 0; i < n; i++) a[i] = i;
}
