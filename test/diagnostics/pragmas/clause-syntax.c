// A malformed clause is an error, with the caret where it goes wrong.
//
// RUN: %{rejected} gcc %s \
// RUN:   | FileCheck --strict-whitespace --implicit-check-not=error: %s

void f(int *a, int n, int sum) {
#pragma tornado parallel collapse
// CHECK: clause-syntax.c:[[#@LINE-1]]:34: error: expected '(' after 'collapse'
// CHECK-NEXT: | #pragma tornado parallel collapse
// CHECK-NEXT: |                                  ^
  for (int i = 0; i < n; i++) a[i] = i;

#pragma tornado parallel in(a[0:n]
// CHECK: clause-syntax.c:[[#@LINE-1]]:35: error: expected ')' to end 'in'
// CHECK-NEXT: | #pragma tornado parallel in(a[0:n]
// CHECK-NEXT: |                                   ^
  for (int i = 0; i < n; i++) a[i] = i;

#pragma tornado parallel private()
// CHECK: clause-syntax.c:[[#@LINE-1]]:34: error: 'private' needs an argument
// CHECK-NEXT: | #pragma tornado parallel private()
// CHECK-NEXT: |                                  ^
  for (int i = 0; i < n; i++) a[i] = i;

#pragma tornado parallel if(n > 9) if(n < 99)
// CHECK: clause-syntax.c:[[#@LINE-1]]:36: error: 'if' may appear only once
// CHECK-NEXT: | #pragma tornado parallel if(n > 9) if(n < 99)
// CHECK-NEXT: |                                    ^
  for (int i = 0; i < n; i++) a[i] = i;

#pragma tornado parallel name(two words)
// CHECK: clause-syntax.c:[[#@LINE-1]]:31: error: 'name' takes one identifier
// CHECK-NEXT: | #pragma tornado parallel name(two words)
// CHECK-NEXT: |                               ^
  for (int i = 0; i < n; i++) a[i] = i;

#pragma tornado parallel reduction(sum)
// CHECK: clause-syntax.c:[[#@LINE-1]]:36: error: expected an operator and ':' in 'reduction'
// CHECK-NEXT: | #pragma tornado parallel reduction(sum)
// CHECK-NEXT: |                                    ^
  for (int i = 0; i < n; i++) a[i] = i;

#pragma tornado parallel reduction(+:)
// CHECK: clause-syntax.c:[[#@LINE-1]]:38: error: expected a variable after ':'
// CHECK-NEXT: | #pragma tornado parallel reduction(+:)
// CHECK-NEXT: |                                      ^
  for (int i = 0; i < n; i++) a[i] = i;

#pragma tornado parallel reduction(/: sum)
// CHECK: clause-syntax.c:[[#@LINE-1]]:36: error: unknown reduction operator '/'; expected + * min max
// CHECK-NEXT: | #pragma tornado parallel reduction(/: sum)
// CHECK-NEXT: |                                    ^
  for (int i = 0; i < n; i++) a[i] = i;

#pragma tornado parallel private(sum,)
// CHECK: clause-syntax.c:[[#@LINE-1]]:37: error: expected a variable or a section
// CHECK-NEXT: | #pragma tornado parallel private(sum,)
// CHECK-NEXT: |                                     ^
  for (int i = 0; i < n; i++) a[i] = i;

#pragma tornado parallel out(a[0:])
// CHECK: clause-syntax.c:[[#@LINE-1]]:34: error: expected the section's length after ':'
// CHECK-NEXT: | #pragma tornado parallel out(a[0:])
// CHECK-NEXT: |                                  ^
  for (int i = 0; i < n; i++) a[i] = i;

#pragma tornado atomic capture
// CHECK: clause-syntax.c:[[#@LINE-1]]:24: error: 'atomic' takes no clause
// CHECK-NEXT: | #pragma tornado atomic capture
// CHECK-NEXT: |                        ^
  sum++;
}
