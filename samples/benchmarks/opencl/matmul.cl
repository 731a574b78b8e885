#pragma OPENCL EXTENSION cl_khr_fp64 : enable
#define REAL double
#define REAL4 double4
#include "product.cl"
