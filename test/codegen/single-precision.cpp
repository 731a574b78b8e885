// A loop in floats asks for no doubles, which some devices lack.
//
// RUN: %{kernels} -DREAL=float | FileCheck --implicit-check-not=fp64 --implicit-check-not=double %s
// RUN: %{kernels} -DREAL=double | FileCheck --check-prefixes=DOUBLE,CHECK %s
#include <cmath>

// DOUBLE: #pragma OPENCL EXTENSION cl_khr_fp64 : enable
// CHECK: exp(
REAL total_decay(int n, const REAL *time) {
  REAL sum = 0;
#pragma tornado parallel
  for (int i = 0; i < n; i++)
    sum += std::exp(-time[i] / 3);
  return sum;
}
