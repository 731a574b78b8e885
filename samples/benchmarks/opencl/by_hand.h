// A hand-written version defines `repeat_by_hand`, which takes the arguments of the function that
// the plain program repeats. It then includes that program, for its data and its check.
#ifndef BENCHMARKS_OPENCL_BY_HAND_H
#define BENCHMARKS_OPENCL_BY_HAND_H

#include "../steady.h"
#include "device.h"

// As GROUP_SIZE in group.cl.
enum { GROUP_SIZE = 256 };

#define REPEAT(benchmark, function, ...)                                                           \
  do {                                                                                             \
    (void)function;                                                                                \
    Device device = device_open(argv[0]);                                                          \
    repeat_by_hand(&device, benchmark, __VA_ARGS__);                                               \
    device_close(&device);                                                                         \
  } while (0)

static inline bool next_call(Device *device, Benchmark *benchmark) {
  if (benchmark->pace.calls_left == 0)
    device_wait(device);
  return steady_next_call(benchmark);
}

static inline void repeat_kernel(Device *device, Benchmark *benchmark, cl_kernel kernel,
                                 Grid grid) {
  while (next_call(device, benchmark))
    device_enqueue(device, kernel, grid);
}

#endif
