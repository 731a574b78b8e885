// The stencil in hand-written OpenCL, with its data resident on the device.
#include "../stencil.h"
#include "device.h"

// As ROWS in the kernels.
enum { GPU_ROWS_PER_ITEM = 4 };

int main(int argc, char **argv) {
  Benchmark benchmark = benchmark_start(argc, argv, STENCIL_DEFAULT_SIZE, STENCIL_MAX_SIZE);
  const Stencil data = stencil_create(benchmark.size);
  const size_t cells = (size_t)data.n * data.n;
  Device device = device_open(argv[0]);
  cl_mem in = device_upload(&device, data.in, cells);
  cl_mem out = device_upload(&device, data.out, cells);
  const Argument arguments[] = {VALUE_ARGUMENT(data.n), BUFFER_ARGUMENT(in), BUFFER_ARGUMENT(out),
                                END_OF_ARGUMENTS};
  cl_kernel kernel = device_kernel(&device, "stencil", arguments);
  const Grid grid = device.is_cpu
                        ? (Grid){{16 * device.compute_units, 1}, {1, 1}}
                        : (Grid){{data.n, divide_up(data.n, GPU_ROWS_PER_ITEM)}, {256, 1}};

  while (benchmark_next_call(&benchmark))
    device_run(&device, kernel, grid);

  device_download(&device, out, data.out, cells);
  device_close(&device);
  return stencil_finish(&benchmark, data);
}
