// The product of floats by cuBLAS, whose default mode does without TF32. The libraries are opened
// at run time, so building needs no CUDA. BENCHMARK_CUBLAS may give the path of libcublas.
#include "../steady.h"

#include <dlfcn.h>
#include <stdlib.h>

typedef unsigned long long DevicePointer;

static void *open_or_skip(const char *name) {
  void *library = dlopen(name, RTLD_NOW);
  if (!library) {
    printf("skipped: %s\n", dlerror());
    exit(EXIT_SUCCESS);
  }
  return library;
}

static void require(int status, const char *name) {
  if (status != 0) {
    fprintf(stderr, "error: %s failed with status %d\n", name, status);
    exit(EXIT_FAILURE);
  }
}

static void *find(void *library, const char *name) {
  void *function = dlsym(library, name);
  require(!function, name);
  return function;
}

#define CALL(library, name, parameters, ...)                                                       \
  require(((int(*) parameters)find(library, name))(__VA_ARGS__), name)

static DevicePointer upload(void *cuda, const float *host, size_t bytes) {
  DevicePointer pointer = 0;
  CALL(cuda, "cuMemAlloc_v2", (DevicePointer *, size_t), &pointer, bytes);
  CALL(cuda, "cuMemcpyHtoD_v2", (DevicePointer, const void *, size_t), pointer, host, bytes);
  return pointer;
}

static void repeat_sgemm(Benchmark *benchmark, int n, const float *a, const float *b, float *c) {
  const char *path = getenv("BENCHMARK_CUBLAS");
  void *cuda = open_or_skip("libcuda.so.1"), *cublas = open_or_skip(path ? path : "libcublas.so");
  void *context = NULL, *handle = NULL;
  int device = 0;
  CALL(cuda, "cuInit", (unsigned), 0);
  CALL(cuda, "cuDeviceGet", (int *, int), &device, 0);
  CALL(cuda, "cuDevicePrimaryCtxRetain", (void **, int), &context, device);
  CALL(cuda, "cuCtxSetCurrent", (void *), context);
  CALL(cublas, "cublasCreate_v2", (void **), &handle);

  const size_t bytes = sizeof *c * n * n;
  const DevicePointer da = upload(cuda, a, bytes), db = upload(cuda, b, bytes),
                      dc = upload(cuda, c, bytes);
  const float one = 1, zero = 0;
  const int as_it_is = 0;
  while (steady_next_call(benchmark)) {
    // Its matrices are stored by columns, so B A gives A B.
    CALL(cublas, "cublasSgemm_v2",
         (void *, int, int, int, int, int, const float *, DevicePointer, int, DevicePointer, int,
          const float *, DevicePointer, int),
         handle, as_it_is, as_it_is, n, n, n, &one, db, n, da, n, &zero, dc, n);
    if (benchmark->pace.calls_left == 0)
      CALL(cuda, "cuStreamSynchronize", (void *), NULL);
  }
  CALL(cuda, "cuMemcpyDtoH_v2", (void *, DevicePointer, size_t), c, dc, bytes);
}

#define REPEAT(benchmark, function, ...) ((void)function, repeat_sgemm(benchmark, __VA_ARGS__))

#include "../matmul-float.c"
