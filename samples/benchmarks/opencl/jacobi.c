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
} Solver;

static Solver solver_create(Device *device, int n) {
  Solver solver = {.device = device, .n = n, .groups = 8 * (int)device->compute_units};
  solver.partial = device_scratch(device, solver.groups * sizeof(double));
  solver.sum = device_scratch(device, sizeof(double));
  const int cells = n * n;
  cl_mem later = NULL;
  solver.sweep = KERNEL(device, "sweep", ARG(n));
  solver.partial_sums =
      KERNEL(device, "partial_sums", ARG(cells), ARG(later), ARG(later), ARG(solver.partial));
  solver.total = KERNEL(device, "total", ARG(solver.groups), ARG(solver.partial), ARG(solver.sum));
  return solver;
}

static void enqueue_on(Device *device, cl_kernel kernel, Grid grid, cl_mem first, cl_mem second) {
  device_set_argument(kernel, FIRST_GRID, (Argument)ARG(first));
  device_set_argument(kernel, SECOND_GRID, (Argument)ARG(second));
  device_enqueue(device, kernel, grid);
}

static double distance(const Solver *solver, cl_mem a, cl_mem b) {
  Device *device = solver->device;
  const size_t group = device->is_cpu ? 1 : GPU_GROUP_SIZE;
  enqueue_on(device, solver->partial_sums, (Grid){{solver->groups * group, 1}, {group, 1}}, a, b);
  device_enqueue(device, solver->total, (Grid){{group, 1}, {group, 1}});
  double sum = 0;
  DOWNLOAD(device, solver->sum, &sum, 1);
  return sqrt(sum);
}

static double solve(Solver *solver, double *host) {
  Device *device = solver->device;
  const size_t n = solver->n;
  const Grid grid = device->is_cpu
                        ? (Grid){{8 * device->compute_units, 1}, {1, 1}}
                        : (Grid){{n, divide_up(n, GPU_ROWS_PER_ITEM)}, {GPU_GROUP_SIZE, 1}};
  cl_mem current = UPLOAD(device, host, n * n), next = device_scratch(device, n * n * sizeof *host);
  device_copy(device, current, next, n * n * sizeof *host);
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
  DOWNLOAD(device, current, host, n * n);
  clReleaseMemObject(current);
  clReleaseMemObject(next);
  return residual;
}

int main(int argc, char **argv) {
  Benchmark benchmark = benchmark_start(argc, argv, JACOBI_DEFAULT_SIZE, JACOBI_MAX_SIZE);
  const Jacobi data = jacobi_create(benchmark.size);
  Device device = device_open(argv[0]);
  Solver solver = solver_create(&device, data.n);
  double residual = 0;
  while (benchmark_next_call(&benchmark)) {
    jacobi_reset(data);
    benchmark_restart_clock(&benchmark);
    residual = solve(&solver, data.grid);
  }
  device_close(&device);
  return jacobi_finish(&benchmark, data, residual);
}
