// A file without a pragma keeps its data on the device between native calls, and a kernel from a
// binary. The first run makes that binary with the device that a native call is given.
//
// RUN: %{scratch} && tornado-gcc -std=c99 -O1 %{strict} %s -o native -lOpenCL
// RUN: export TORNADO_ZERO_COPY=0 TORNADO_PROFILE=run.json
// RUN: ./native build && ./native run
// RUN: %{totals} run.json device_runs=4 kernel_builds=0 bytes_to_device=0 bytes_to_host=8
// RUN: env TORNADO_ZERO_COPY=1 TORNADO_DEVICE=auto TORNADO_REQUIRE_DEVICE=0 ./native run
// RUN: %{totals} run.json device_runs=4 host_runs=0
//
// Without guards, each call copies.
// RUN: export PKG_CONFIG_PATH=%{build}/lib/pkgconfig LD_LIBRARY_PATH=%{build}/lib
// RUN: gcc %s -o plain $(pkg-config --cflags --libs tornado) -lOpenCL && ./plain run
// RUN: %{totals} run.json device_runs=4 bytes_to_device=512 bytes_to_host=832
//
// RUN: echo "no binary" > square.bin && not ./native run 2>&1 | FileCheck %s --check-prefix=JUNK
// JUNK: kernel 'square' cannot run: {{.*}} does not accept its binary
// RUN: not ./native fail 2>&1 | FileCheck %s --check-prefix=FAILS
// FAILS: native.c:{{[0-9]+}}: call 'fill' cannot run: its function failed with status -30
// RUN: not ./native nest 2>&1 | FileCheck %s --check-prefix=NESTS
// NESTS: call 'nest' cannot run: its function ran code that has marked loops or launches
#include "../Inputs/expect.h"

#define CL_TARGET_OPENCL_VERSION 120
#include <CL/cl.h>
#include <string.h>
#include <tornado/opencl.h>

enum { N = 64 };

static int buildBinary(const struct tornado_opencl_queue *on, int number) {
  const char *source = "kernel void square(global int *v) {"
                       "  v[get_global_id(0)] *= v[get_global_id(0)]; }";
  cl_program program = clCreateProgramWithSource(on->context, 1, &source, NULL, NULL);
  size_t size = 0;
  EXPECT(number == 7 && clBuildProgram(program, 1, &on->device, "", NULL, NULL) == CL_SUCCESS);
  clGetProgramInfo(program, CL_PROGRAM_BINARY_SIZES, sizeof size, &size, NULL);
  char *binary = malloc(size);
  clGetProgramInfo(program, CL_PROGRAM_BINARIES, sizeof binary, &binary, NULL);
  FILE *file = fopen("square.bin", "wb");
  fwrite(binary, 1, size, file);
  free(binary);
  return fclose(file);
}

static int fillBuffer(const struct tornado_opencl_queue *on, cl_mem to, int value, size_t count) {
  return clEnqueueFillBuffer(on->queue, to, &value, sizeof value, 0, count * sizeof value, 0, NULL,
                             NULL);
}

TORNADO_OPENCL_CALL(build, buildBinary, int);
TORNADO_OPENCL_CALL(fill, fillBuffer, int *, int, size_t);
TORNADO_OPENCL_KERNEL(square, tornado_opencl_binary_file("square.bin"), int *);

static int callAnother(const struct tornado_opencl_queue *on, int value) {
  TORNADO_CALL(fill(tornado_out(&value, 1), 0, 1));
  return on == NULL;
}
TORNADO_OPENCL_CALL(nest, callAnother, int);

int main(int count, char **arguments) {
  int *values = malloc(N * sizeof *values);
  const char *mode = arguments[count - 1];
  if (strcmp(mode, "build") == 0) {
    TORNADO_CALL(build(7));
  } else if (strcmp(mode, "fail") == 0) {
    TORNADO_CALL(fill(tornado_out(values, N), 0, 100 * N));
  } else if (strcmp(mode, "nest") == 0) {
    TORNADO_CALL(nest(1));
  } else {
    TORNADO_CALL(fill(tornado_out(values, N), 2, N));
    TORNADO_CALL(fill(tornado_out(values + 16, 16), 3, 16));
    for (int step = 0; step < 2; step++)
      TORNADO_LAUNCH(tornado_1d(N), tornado_1d(16), square(tornado_inout(values, N)));
    EXPECT(values[15] == 16 && values[16] == 81);
  }
  free(values);
  return 0;
}
