// RUN: tornado gcc --tornado-strict %s -o %t -lm && %t 2>&1 | FileCheck %s
#include <fenv.h>

double thirds[100];

int main(void) {
  fesetround(FE_UPWARD);
  // CHECK: loop 'main' {{.*}} the thread does not round to nearest [tornado-floating-point]
#pragma tornado parallel
  for (int i = 0; i < 100; i++)
    thirds[i] = i / 3.0;
}
