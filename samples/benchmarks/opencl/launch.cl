#pragma OPENCL EXTENSION cl_khr_fp64 : enable

kernel void advance(global double *cells, int step) { cells[get_global_id(0)] += step; }
