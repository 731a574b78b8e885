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
} Device;

typedef struct {
  size_t size;
  const void *value;
} Argument;

#define ARG(variable) {sizeof(variable), &(variable)}

// Work-items along two dimensions. `items` is rounded up to whole groups.
typedef struct {
  size_t items[2], group[2];
} Grid;

// Opens the device that BENCHMARK_DEVICE names (gpu, cpu or part of a name), or else a GPU on any
// platform, or else a CPU. Builds the kernels in the file `program_path`.cl for it, which may
// include the files beside it.
Device device_open(const char *program_path);

cl_mem device_scratch(Device *device, size_t bytes);
cl_mem device_upload(Device *device, const void *host, size_t bytes);
void device_write(Device *device, cl_mem buffer, const void *host, size_t bytes);
void device_download(Device *device, cl_mem buffer, void *host, size_t bytes);
#define UPLOAD(device, host, count) device_upload(device, host, sizeof *(host) * (count))
#define DOWNLOAD(device, buffer, host, count)                                                      \
  device_download(device, buffer, host, sizeof *(host) * (count))

// The arguments end with one of size 0.
cl_kernel device_kernel(Device *device, const char *name, const Argument *arguments);
#define KERNEL(device, name, ...)                                                                  \
  device_kernel(device, name, (const Argument[]){__VA_ARGS__, {0, NULL}})

// None of these waits or makes an event.
void device_set_argument(cl_kernel kernel, cl_uint index, Argument argument);
void device_enqueue(Device *device, cl_kernel kernel, Grid grid);
void device_copy(Device *device, cl_mem from, cl_mem to, size_t bytes);

void device_wait(Device *device);

// Prints the device's name, and releases it.
void device_close(Device *device);

static inline size_t divide_up(size_t count, size_t divisor) {
  return (count + divisor - 1) / divisor;
}

static inline Grid groups_of(size_t groups, size_t size) {
  return (Grid){{groups * size, 1}, {size, 1}};
}

#endif
