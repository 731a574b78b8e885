// The OpenCL host code that the hand-written benchmarks share. Any failure ends the program.
#ifndef BENCHMARKS_OPENCL_DEVICE_H
#define BENCHMARKS_OPENCL_DEVICE_H

#define CL_TARGET_OPENCL_VERSION 120
#include <CL/cl.h>
#include <stdbool.h>

typedef struct {
  char name[256];
  bool is_cpu;
  size_t compute_units;
  cl_context context;
  cl_command_queue queue;
  cl_program program;
  double kernel_seconds, copy_seconds, build_seconds;
} Device;

typedef struct {
  size_t size;
  const void *value;
} Argument;

#define BUFFER_ARGUMENT(buffer) {sizeof(cl_mem), (const void *)&(buffer)}
#define VALUE_ARGUMENT(value) {sizeof(value), &(value)}
#define END_OF_ARGUMENTS {0, NULL}

// Work-items along two dimensions. `items` is rounded up to whole groups.
typedef struct {
  size_t items[2], group[2];
} Grid;

// Opens the device that BENCHMARK_DEVICE names (gpu, cpu or part of a name), or else a GPU on any
// platform, or else a CPU. Builds the kernels in the file `program_path`.cl for it.
Device device_open(const char *program_path);
// The same without profiling, which slows launches down. `device_run` cannot be used with it.
Device device_open_untimed(const char *program_path);

// A CPU works on `host` in place, and any other device gets a copy.
cl_mem device_upload(Device *device, double *host, size_t count);
void device_download(Device *device, cl_mem buffer, double *host, size_t count);
cl_mem device_scratch(Device *device, size_t count);
cl_mem device_duplicate(Device *device, cl_mem buffer, size_t count);

cl_kernel device_kernel(Device *device, const char *name, const Argument *arguments);

// Waits for the kernel, and adds the time that its event reports to `kernel_seconds`.
void device_run(Device *device, cl_kernel kernel, Grid grid);

// Neither of these waits or makes an event.
void device_set_argument(cl_kernel kernel, cl_uint index, Argument argument);
void device_enqueue(Device *device, cl_kernel kernel, Grid grid);

void device_wait(Device *device);
// Waits for the first value in the buffer. This does not count as a copy.
double device_read_value(Device *device, cl_mem buffer);

// Prints the device's name and the sums of its times, and releases it.
void device_close(Device *device);

static inline size_t divide_up(size_t count, size_t divisor) {
  return (count + divisor - 1) / divisor;
}

#endif
