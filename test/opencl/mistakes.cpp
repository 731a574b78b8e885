// Each mistake ends the program with its place and its cause.
//
// RUN: %{scratch} && cp %S/Inputs/kernels.cl . && tornado-c++ %s -o mistakes
// RUN: echo 'kernel void broken(global int *v) { v[0] = missing; }' > 'a "broken".cl'
// RUN: for mistake in $(seq 1 22); do not ./mistakes $mistake; done > log 2>&1
// RUN: not env TORNADO_DEVICE=host ./mistakes 0 2>> log
// RUN: not env TORNADO_SET=saxpy.device=host ./mistakes 0 2>> log
// RUN: not env TORNADO_DEVICE=auto OCL_ICD_VENDORS=%t/none ./mistakes 0 2>> log
// RUN: not env TORNADO_ZERO_COPY=0 TORNADO_SET=memory_limit=100 ./mistakes 0 2>> log
// RUN: FileCheck %s < log
// RUN: %{offloads} ./mistakes 0
#include <tornado/opencl.h>

template <class... Parameters> tornado::OpenClKernel<Parameters...> kernel(const char *name) {
  return {name, tornado_opencl_file("kernels.cl")};
}

static const char *const strict = R"(
typedef double real;
kernel void zero(global real *values) { values[0] = 0; }
kernel __attribute__((reqd_work_group_size(4, 1, 1))) void fixed(int n) {}
kernel void sample(read_only image2d_t picture) {}
)";

#define LAUNCH(...) TORNADO_LAUNCH(tornado_1d(8), tornado_1d(8), __VA_ARGS__)

int main(int, char **arguments) {
  static float x[64], y[64];
  static int numbers[64];
  static long wide[64];
  int *rows[] = {numbers, numbers + 2}, *gap[] = {numbers, nullptr};
  auto saxpy = kernel<float *, const float *, float>("saxpy");
  auto reverse = kernel<int *, tornado_local>("reverse_groups");
  auto transpose = kernel<tornado_rows, tornado_rows>("transpose");
  auto inStrict = tornado_opencl_text(strict);

  switch (std::stoi(arguments[1])) {
  case 1:
    // CHECK: error: {{.*}}mistakes.cpp:[[@LINE+2]]: kernel 'saxpy' cannot run: it is given 1 argument
    // CHECK-SAME: and takes 3: 'global float *y', 'global const float *x', 'float a'
    LAUNCH(kernel<float *>("saxpy")(tornado_inout(y, 8)));
    break;
  case 2:
    // CHECK: argument 3, for 'float a', is one 32-bit integer
    LAUNCH(kernel<float *, float *, int>("saxpy")(tornado_inout(y, 8), tornado_in(x, 8), 2));
    break;
  case 3:
    // CHECK: argument 2, for 'global const float *x', is an array of 32-bit integers
    LAUNCH(kernel<float *, int *, float>("saxpy")(tornado_inout(y, 8), tornado_in(numbers, 8), 2));
    break;
  case 4:
    // CHECK: argument 2, for 'local int *staged', is an array of 32-bit integers
    LAUNCH(kernel<int *, int *>("reverse_groups")(tornado_inout(numbers, 8), nullptr));
    break;
  case 5:
    // CHECK: argument 2, for 'Span span', is one 64-bit integer
    LAUNCH(kernel<long *, long, float *>("advance")(nullptr, 0, nullptr));
    break;
  case 6:
    // CHECK: for 'global real *values', is an array of floats; the kernel's type has 8 bytes
    LAUNCH(tornado::OpenClKernel<float *>("zero", inStrict)(tornado_out(y, 2)));
    break;
  case 7:
    // CHECK: for 'global real *values', is an array of 64-bit integers
    LAUNCH(tornado::OpenClKernel<long *>("zero", inStrict)(tornado_out(wide, 1)));
    break;
  case 8:
    // CHECK: argument 2, for 'global const float *x', has no extent; put it in 'tornado_in'
    LAUNCH(saxpy(tornado_inout(y, 8), x, 2));
    break;
  case 9:
    // CHECK: argument 1, for 'global float *y', is only to be read, but the kernel could write it
    LAUNCH(saxpy(tornado_in(y, 8), tornado_in(x, 8), 2));
    break;
  case 10:
    // CHECK: argument 2, {{.*}} is in 'tornado_out', but is const
    LAUNCH(saxpy(tornado_inout(y, 8), tornado_out(x, 8), 2));
    break;
  case 11:
    // CHECK: 'y' is written and overlaps 'x', which starts elsewhere
    LAUNCH(saxpy(tornado_inout(y, 8), tornado_in(y + 1, 8), 2));
    break;
  case 12:
    // CHECK: its program has no kernel 'saxpi'; did you mean 'saxpy'?
    LAUNCH(kernel<>("saxpi")());
    break;
  case 13:
    // CHECK: cannot read 'absent.cl': No such file or directory
    LAUNCH(tornado::OpenClKernel<>("any", tornado_opencl_file("absent.cl"))());
    break;
  case 14:
    // CHECK: kernel 'broken' cannot run: its program does not build for
    // CHECK-NEXT: a "broken".cl:1:{{.*}}undeclared identifier 'missing'
    LAUNCH(tornado::OpenClKernel<>("broken", tornado_opencl_file("a \"broken\".cl"))());
    break;
  case 15:
    // CHECK: it requires groups of 4x1x1, and not of 8x1x1
    LAUNCH(tornado::OpenClKernel<int>("fixed", inStrict)(0));
    break;
  case 16:
    // CHECK: its parameter 'picture' has the type 'image2d_t', which only a native call can make
    LAUNCH(tornado::OpenClKernel<float *>("sample", inStrict)(tornado_in(x, 8)));
    break;
  case 17:
    // CHECK: it needs 4294967296 bytes of local memory
    LAUNCH(reverse(tornado_inout(numbers, 8), tornado_local_array(int, 1 << 30)));
    break;
  case 18:
    // CHECK: groups of 1048576x1x1 exceed the
    TORNADO_LAUNCH(tornado_1d(1 << 20), tornado_1d(1 << 20), saxpy(nullptr, nullptr, 0));
    break;
  case 19:
    // CHECK: argument 1, for 'global int *to', is written, and has rows that overlap
    LAUNCH(transpose(tornado_out_rows(rows, 2, 4), tornado_in_rows(rows, 0, 0)));
    break;
  case 20:
    // CHECK: argument 1, for 'global int *to', has a null pointer for row 1
    LAUNCH(transpose(tornado_out_rows(gap, 2, 4), tornado_in_rows(rows, 0, 0)));
    break;
  case 21:
    // CHECK: argument 1, {{.*}} holds the host's pointers; pass a table of rows as
    LAUNCH(kernel<int **, int **>("transpose")(tornado_out(rows, 2), tornado_in(gap, 2)));
    break;
  case 22:
    // CHECK: kernel 'saxpy' was called outside TORNADO_LAUNCH
    saxpy(y, x, 2);
    break;
  default:
    // CHECK: it can run only on an OpenCL device, and TORNADO_DEVICE asks for the host
    // CHECK: it can run only on an OpenCL device, and TORNADO_SET asks for the host
    // CHECK: it can run only on an OpenCL device, and there is no OpenCL device
    // CHECK: its 512 bytes do not fit 'memory_limit'
    LAUNCH(saxpy(tornado_inout(y, 64), tornado_in(x, 64), 2));
  }
}
