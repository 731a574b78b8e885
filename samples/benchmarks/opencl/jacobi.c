// The Jacobi solver in hand-written OpenCL. A solve uploads the grid once and downloads it once,
// and waits in between only for the residuals.
#include "../jacobi.h"
#include "device.h"

#include <stdio.h>

// As ROWS and GROUP_SIZE in the kernels.
enum { GPU_ROWS_PER_ITEM = 4, GPU_GROUP_SIZE = 256 };
// The places of the two grids among the arguments of `sweep` and `partial_sums`.
enum { FIRST_GRID = 1, SECOND_GRID = 2 };

typedef struct {
  Device *device;
  int n, groups;
  cl_mem partial, sum;
  cl_kernel sweep, partial_sums, total;
  double step_seconds;
} Solver;

static Solver solver_create(Device *device, int n) {
  Solver solver = {.device = device, .n = n, .groups = 8 * (int)device->compute_units};
  solver.partial = device_scratch(device, solver.groups);
  solver.sum = device_scratch(device, 1);
  const int cells = n * n;
  cl_mem later = NULL;
  const Argument sweep[] = {VALUE_ARGUMENT(n), END_OF_ARGUMENTS};
  const Argument partial_sums[] = {VALUE_ARGUMENT(cells), BUFFER_ARGUMENT(later),
                                   BUFFER_ARGUMENT(later), BUFFER_ARGUMENT(solver.partial),
                                   END_OF_ARGUMENTS};
  const Argument total[] = {VALUE_ARGUMENT(solver.groups), BUFFER_ARGUMENT(solver.partial),
                            BUFFER_ARGUMENT(solver.sum), END_OF_ARGUMENTS};
  solver.sweep = device_kernel(device, "sweep", sweep);
  solver.partial_sums = device_kernel(device, "partial_sums", partial_sums);
  solver.total = device_kernel(device, "total", total);
  return solver;
}

static void enqueue_on(Device *device, cl_kernel kernel, Grid grid, cl_mem first, cl_mem second) {
  device_set_argument(kernel, FIRST_GRID, (Argument)BUFFER_ARGUMENT(first));
  device_set_argument(kernel, SECOND_GRID, (Argument)BUFFER_ARGUMENT(second));
  device_enqueue(device, kernel, grid);
}

static double distance(const Solver *solver, cl_mem a, cl_mem b) {
  Device *device = solver->device;
  const size_t group = device->is_cpu ? 1 : GPU_GROUP_SIZE;
  enqueue_on(device, solver->partial_sums, (Grid){{solver->groups * group, 1}, {group, 1}}, a, b);
  device_enqueue(device, solver->total, (Grid){{group, 1}, {group, 1}});
  return sqrt(device_read_value(device, solver->sum));
}

static double solve(Solver *solver, double *host) {
  Device *device = solver->device;
  const size_t n = solver->n;
  const Grid grid = device->is_cpu
                        ? (Grid){{8 * device->compute_units, 1}, {1, 1}}
                        : (Grid){{n, divide_up(n, GPU_ROWS_PER_ITEM)}, {GPU_GROUP_SIZE, 1}};
  cl_mem current = device_upload(device, host, n * n);
  // The queue stays full, so the clock tells the kernels' time with no events.
  const double start = seconds_now();
  cl_mem next = device_duplicate(device, current, n * n);
  double residual = 0;
  for (int step = 1; step <= JACOBI_STEPS; step++) {
    enqueue_on(device, solver->sweep, grid, current, next);
    cl_mem previous = current;
    current = next;
    next = previous;
    if (step % JACOBI_REPORT_STEPS == 0) {
      residual = distance(solver, current, previous);
      printf("residual after %d steps: %.6e\n", step, residual);
    }
  }
  solver->step_seconds = seconds_now() - start;
  device_download(device, current, host, n * n);
  clReleaseMemObject(current);
  clReleaseMemObject(next);
  return residual;
}

int main(int argc, char **argv) {
  Benchmark benchmark = benchmark_start(argc, argv, JACOBI_DEFAULT_SIZE, JACOBI_MAX_SIZE);
  const Jacobi data = jacobi_create(benchmark.size);
  Device device = device_open_untimed(argv[0]);
  Solver solver = solver_create(&device, data.n);
  double residual = 0;
  while (benchmark_next_call(&benchmark)) {
    jacobi_reset(data);
    benchmark_restart_clock(&benchmark);
    residual = solve(&solver, data.grid);
  }
  // The last solve stands for all, since a driver may still be compiling in the first.
  device.kernel_seconds = solver.step_seconds * benchmark.repetitions;
  device_close(&device);
  return jacobi_finish(&benchmark, data, residual);
}
