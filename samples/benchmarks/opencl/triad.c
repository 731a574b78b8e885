// The triad in hand-written OpenCL, with its data resident on the device.
#include "../triad.h"
#include "device.h"

int main(int argc, char **argv) {
  Benchmark benchmark = benchmark_start(argc, argv, TRIAD_DEFAULT_SIZE, TRIAD_MAX_SIZE);
  const Triad data = triad_create(benchmark.size);
  Device device = device_open(argv[0]);
  cl_mem a = device_upload(&device, data.a, data.n);
  cl_mem b = device_upload(&device, data.b, data.n);
  cl_mem c = device_upload(&device, data.c, data.n);
  const Argument arguments[] = {VALUE_ARGUMENT(data.n), VALUE_ARGUMENT(data.scale),
                                BUFFER_ARGUMENT(a),     BUFFER_ARGUMENT(b),
                                BUFFER_ARGUMENT(c),     END_OF_ARGUMENTS};
  cl_kernel kernel = device_kernel(&device, "triad", arguments);
  const Grid grid = device.is_cpu ? (Grid){{16 * device.compute_units, 1}, {1, 1}}
                                  : (Grid){{divide_up(data.n, 2), 1}, {256, 1}};

  while (benchmark_next_call(&benchmark))
    device_run(&device, kernel, grid);

  device_download(&device, a, data.a, data.n);
  device_close(&device);
  return triad_finish(&benchmark, data);
}
