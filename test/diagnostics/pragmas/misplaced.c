// A pragma in front of something that it cannot apply to is an error.
//
// RUN: %{rejected} gcc %s \
// RUN:   | FileCheck --strict-whitespace --implicit-check-not=error: %s

int count;

#pragma tornado parallel
// CHECK: misplaced.c:[[#@LINE-1]]:17: error: '#pragma tornado parallel' must be followed by a 'for' loop
// CHECK-NEXT: | #pragma tornado parallel
// CHECK-NEXT: |                 ^
void f(int *a, int n, int sum) {

#pragma tornado parallel
// CHECK: misplaced.c:[[#@LINE-1]]:17: error: '#pragma tornado parallel' must be followed by a 'for' loop
// CHECK-NEXT: | #pragma tornado parallel
// CHECK-NEXT: |                 ^
  while (sum < n) sum++;

#pragma tornado parallel
// CHECK: misplaced.c:[[#@LINE-1]]:17: error: '#pragma tornado parallel' must be followed by a 'for' loop
// CHECK-NEXT: | #pragma tornado parallel
// CHECK-NEXT: |                 ^
  {
    for (int i = 0; i < n; i++) a[i] = i;
  }

#pragma tornado parallel
#pragma tornado parallel name(again)
// CHECK: misplaced.c:[[#@LINE-1]]:17: error: this loop is already marked; put all clauses in one pragma
// CHECK-NEXT: | #pragma tornado parallel name(again)
// CHECK-NEXT: |                 ^
  for (int i = 0; i < n; i++) a[i] = i;

#pragma tornado atomic
// CHECK: misplaced.c:[[#@LINE-1]]:17: error: '#pragma tornado atomic' must be followed by a statement
// CHECK-NEXT: | #pragma tornado atomic
// CHECK-NEXT: |                 ^
  for (int i = 0; i < n; i++) a[i] = i;

#pragma tornado parallel
// CHECK: misplaced.c:[[#@LINE-1]]:17: error: '#pragma tornado parallel' must be followed by a 'for' loop
// CHECK-NEXT: | #pragma tornado parallel
// CHECK-NEXT: |                 ^
}

#pragma tornado atomic
// CHECK: misplaced.c:[[#@LINE-1]]:17: error: '#pragma tornado atomic' must be followed by a statement
// CHECK-NEXT: | #pragma tornado atomic
// CHECK-NEXT: |                 ^
int other;

#pragma tornado parallel
// CHECK: misplaced.c:[[#@LINE-1]]:17: error: '#pragma tornado parallel' must be followed by a 'for' loop
// CHECK-NEXT: | #pragma tornado parallel
// CHECK-NEXT: |                 ^
