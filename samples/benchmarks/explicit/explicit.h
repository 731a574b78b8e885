// An explicit version has the kernel of ../opencl, written in C. It defines `launch`, which takes
// the arguments of the function that the plain program repeats, and then includes that program.
#ifndef BENCHMARKS_EXPLICIT_EXPLICIT_H
#define BENCHMARKS_EXPLICIT_EXPLICIT_H

#include <tornado/kernel.h>

#define REPEAT(benchmark, function, ...)                                                           \
  (void)function;                                                                                  \
  while (steady_next_call(benchmark))                                                              \
  launch(__VA_ARGS__)

#endif
