// The least that a launch can cost in OpenCL: one changed argument and an enqueue, with no event.
#include "../launch.h"
#include "device.h"

static void advance(Device *device, cl_kernel kernel, int step) {
  device_set_argument(kernel, 1, (Argument)ARG(step));
  device_enqueue(device, kernel, (Grid){{LAUNCH_CELLS, 1}, {LAUNCH_CELLS, 1}});
}

static void run(Device *device, cl_kernel kernel, int launches) {
  for (int step = 1; step <= launches; step++)
    advance(device, kernel, step);
}

static double time_burst(Device *device, cl_kernel kernel) {
  advance(device, kernel, 0);
  const double start = ticker_seconds;
  run(device, kernel, BURST_LAUNCHES);
  return ticker_seconds - start;
}

int main(int argc, char **argv) {
  Benchmark benchmark = benchmark_start(argc, argv, LAUNCH_DEFAULT_SIZE, LAUNCH_MAX_SIZE);
  Launch data = launch_create();
  Device device = device_open(argv[0]);
  cl_mem cells = UPLOAD(&device, data.cells, LAUNCH_CELLS);
  cl_kernel kernel = KERNEL(&device, "advance", ARG(cells));
  while (benchmark_next_call(&benchmark)) {
    run(&device, kernel, benchmark.size);
    device_wait(&device);
  }

  ticker_start();
  for (int burst = 0; burst < BURSTS; burst++) {
    data.burst_seconds[burst] = time_burst(&device, kernel);
    device_wait(&device);
  }
  ticker_stop();

  DOWNLOAD(&device, cells, data.cells, LAUNCH_CELLS);
  device_close(&device);
  return launch_finish(&benchmark, &data);
}
