// How fast a device copies within its own memory, counting bytes read and written, and how fast a
// plain write brings it ordinary memory. SIZE is the number of doubles.
#include "../harness.h"
#include "device.h"

#include <stdio.h>
#include <string.h>

enum { BATCH = 10 };

// With no kernel, it is the driver's own copy.
static double time_copies(Device *device, cl_kernel kernel, cl_mem from, cl_mem to, size_t bytes) {
  const double start = seconds_now();
  for (int copy = 0; copy < BATCH; copy++)
    if (kernel)
      device_enqueue(device, kernel, (Grid){{bytes / sizeof(cl_uint4), 1}, {256, 1}});
    else
      device_copy(device, from, to, bytes);
  device_wait(device);
  return (seconds_now() - start) / BATCH;
}

int main(int argc, char **argv) {
  Benchmark benchmark = benchmark_start(argc, argv, 1 << 27, 1 << 30);
  // Whole groups, which spares the kernel a test.
  const size_t count = 512 * divide_up(benchmark.size, 512), bytes = count * sizeof(double);
  double *values = random_doubles(count, 1, 0, 1), *returned = allocate(count, sizeof *returned);
  Device device = device_open(argv[0]);
  cl_mem from = UPLOAD(&device, values, count), to = device_scratch(&device, bytes);
  while (benchmark_next_call(&benchmark))
    device_write(&device, from, values, bytes);
  const double write_seconds = median_of(benchmark.call_seconds, benchmark.repetitions);

  cl_kernel kernel = KERNEL(&device, "copy", ARG(from), ARG(to));
  double best = time_copies(&device, kernel, from, to, bytes);
  DOWNLOAD(&device, to, returned, count);
  for (int round = 0; round < 6; round++) {
    const double seconds = time_copies(&device, round % 2 ? kernel : NULL, from, to, bytes);
    best = seconds < best ? seconds : best;
  }
  device_close(&device);
  printf("write_bytes_per_second: %.0f\n", (double)bytes / write_seconds);
  printf("copy_bytes_per_second: %.0f\n", 2.0 * (double)bytes / best);
  return benchmark_finish(&benchmark, returned[count - 1], memcmp(values, returned, bytes) == 0);
}
