#include "device.h"

#include "../harness.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_PLATFORMS = 16, MAX_DEVICES = 64, MAX_TEXT = 1 << 16 };

static void require(cl_int status, const char *action) {
  if (status != CL_SUCCESS) {
    fprintf(stderr, "error: cannot %s (OpenCL status %d)\n", action, status);
    exit(EXIT_FAILURE);
  }
}

static bool has_type(cl_device_id id, cl_device_type wanted) {
  cl_device_type type = 0;
  require(clGetDeviceInfo(id, CL_DEVICE_TYPE, sizeof type, &type, NULL), "query a device");
  return (type & wanted) != 0;
}

static bool matches(cl_device_id id, const char *wanted) {
  if (strcmp(wanted, "gpu") == 0)
    return has_type(id, CL_DEVICE_TYPE_GPU);
  if (strcmp(wanted, "cpu") == 0)
    return has_type(id, CL_DEVICE_TYPE_CPU);
  char name[256];
  require(clGetDeviceInfo(id, CL_DEVICE_NAME, sizeof name, name, NULL), "query a device");
  return strstr(name, wanted) != NULL;
}

static cl_device_id find_device(const char *wanted) {
  cl_platform_id platforms[MAX_PLATFORMS];
  cl_uint platform_count = 0;
  require(clGetPlatformIDs(MAX_PLATFORMS, platforms, &platform_count), "find a platform");
  for (cl_uint p = 0; p < platform_count && p < MAX_PLATFORMS; p++) {
    cl_device_id ids[MAX_DEVICES];
    cl_uint count = 0;
    if (clGetDeviceIDs(platforms[p], CL_DEVICE_TYPE_ALL, MAX_DEVICES, ids, &count) != CL_SUCCESS)
      continue;
    for (cl_uint d = 0; d < count && d < MAX_DEVICES; d++)
      if (matches(ids[d], wanted))
        return ids[d];
  }
  return NULL;
}

static cl_device_id choose_device(void) {
  const char *wanted = getenv("BENCHMARK_DEVICE");
  cl_device_id id = find_device(wanted ? wanted : "gpu");
  if (!id && !wanted)
    id = find_device("cpu");
  if (!id) {
    fprintf(stderr, "error: no OpenCL device matches '%s'\n", wanted ? wanted : "gpu or cpu");
    exit(EXIT_FAILURE);
  }
  return id;
}

static char *read_kernels(const char *program_path) {
  char path[FILENAME_MAX];
  snprintf(path, sizeof path, "%s.cl", program_path);
  char *text = allocate(MAX_TEXT, 1);
  FILE *file = fopen(path, "r");
  if (!file || fread(text, 1, MAX_TEXT - 1, file) == 0 || !feof(file)) {
    fprintf(stderr, "error: cannot read the kernels in %s\n", path);
    exit(EXIT_FAILURE);
  }
  fclose(file);
  return text;
}

static void build_kernels(Device *device, cl_device_id id, const char *program_path) {
  char *text = read_kernels(program_path);
  const char *source = text;
  const char *slash = strrchr(program_path, '/');
  char options[FILENAME_MAX];
  snprintf(options, sizeof options, "%s-I %.*s", device->is_cpu ? "-DCPU " : "",
           slash ? (int)(slash - program_path) : 1, slash ? program_path : ".");
  cl_int status = CL_SUCCESS;
  device->program = clCreateProgramWithSource(device->context, 1, &source, NULL, &status);
  require(status, "create the program");
  status = clBuildProgram(device->program, 1, &id, options, NULL, NULL);
  if (status != CL_SUCCESS && clGetProgramBuildInfo(device->program, id, CL_PROGRAM_BUILD_LOG,
                                                    MAX_TEXT, text, NULL) == CL_SUCCESS)
    fputs(text, stderr);
  free(text);
  require(status, "build the kernels");
}

Device device_open(const char *program_path) {
  cl_device_id id = choose_device();
  Device device = {.is_cpu = !has_type(id, CL_DEVICE_TYPE_GPU | CL_DEVICE_TYPE_ACCELERATOR)};
  cl_uint units = 0;
  require(clGetDeviceInfo(id, CL_DEVICE_NAME, sizeof device.name, device.name, NULL),
          "query the device");
  require(clGetDeviceInfo(id, CL_DEVICE_MAX_COMPUTE_UNITS, sizeof units, &units, NULL),
          "query the device");
  device.compute_units = units;
  cl_int status = CL_SUCCESS;
  device.context = clCreateContext(NULL, 1, &id, NULL, NULL, &status);
  require(status, "create a context");
  device.queue = clCreateCommandQueue(device.context, id, 0, &status);
  require(status, "create a queue");
  build_kernels(&device, id, program_path);
  return device;
}

cl_mem device_scratch(Device *device, size_t bytes) {
  cl_int status = CL_SUCCESS;
  cl_mem buffer = clCreateBuffer(device->context, CL_MEM_READ_WRITE, bytes, NULL, &status);
  require(status, "create a buffer");
  return buffer;
}

void device_write(Device *device, cl_mem buffer, const void *host, size_t bytes) {
  require(clEnqueueWriteBuffer(device->queue, buffer, CL_TRUE, 0, bytes, host, 0, NULL, NULL),
          "copy to the device");
  require(clFinish(device->queue), "finish a copy");
}

cl_mem device_upload(Device *device, const void *host, size_t bytes) {
  cl_mem buffer = device_scratch(device, bytes);
  device_write(device, buffer, host, bytes);
  return buffer;
}

void device_download(Device *device, cl_mem buffer, void *host, size_t bytes) {
  require(clEnqueueReadBuffer(device->queue, buffer, CL_TRUE, 0, bytes, host, 0, NULL, NULL),
          "copy to the host");
}

void device_copy(Device *device, cl_mem from, cl_mem to, size_t bytes) {
  require(clEnqueueCopyBuffer(device->queue, from, to, 0, 0, bytes, 0, NULL, NULL),
          "copy a buffer");
}

void device_set_argument(cl_kernel kernel, cl_uint index, Argument argument) {
  require(clSetKernelArg(kernel, index, argument.size, argument.value), "set an argument");
}

cl_kernel device_kernel(Device *device, const char *name, const Argument *arguments) {
  cl_int status = CL_SUCCESS;
  cl_kernel kernel = clCreateKernel(device->program, name, &status);
  require(status, "create a kernel");
  for (cl_uint i = 0; arguments[i].size; i++)
    device_set_argument(kernel, i, arguments[i]);
  return kernel;
}

void device_enqueue(Device *device, cl_kernel kernel, Grid grid) {
  for (int d = 0; d < 2; d++)
    grid.items[d] = divide_up(grid.items[d], grid.group[d]) * grid.group[d];
  require(
      clEnqueueNDRangeKernel(device->queue, kernel, 2, NULL, grid.items, grid.group, 0, NULL, NULL),
      "launch a kernel");
}

void device_wait(Device *device) { require(clFinish(device->queue), "run the kernels"); }

void device_close(Device *device) {
  printf("device: %s\n", device->name);
  clReleaseProgram(device->program);
  clReleaseCommandQueue(device->queue);
  clReleaseContext(device->context);
}
