/* The C interface between the wrappers of library calls and the runtime.
 *
 * A wrapper begins a call. If that returns 1, a device has done the work. Otherwise the host has
 * the data, and the wrapper calls the real function and then `tornado_end_call`. */
#ifndef TORNADO_RUNTIME_BLOCKS_CALLS_H
#define TORNADO_RUNTIME_BLOCKS_CALLS_H

#include "tornado/runtime.h"

#ifdef __cplusplus
extern "C" {
#endif

struct tornado_call {
  /* The function, which is also its name in profiles and settings. */
  const char *name;
  /* These belong to the runtime. */
  struct tornado_frame frame;
  void *timing;
};

/* Whole registers, since a CBLAS may have been built for integers of either width. */
struct tornado_blas_matrix {
  long transposition;
  const void *address;
  long lead;
};

/* The arguments of `gemm`. For `gemv`, `b` and `c` are the vectors, with their increments. */
struct tornado_blas {
  /* The letter of the type: s, d, c or z. */
  char type;
  long order, m, n, k;
  const void *alpha, *beta;
  struct tornado_blas_matrix a, b, c;
};

TORNADO_API int tornado_begin_gemm(struct tornado_call *call, const struct tornado_blas *gemm);
TORNADO_API int tornado_begin_gemv(struct tornado_call *call, const struct tornado_blas *gemv);

struct tornado_dft_array {
  void *address;
  const int *embedding;
  int stride, distance;
};

/* The arguments of FFTW's `plan_many_dft`. */
struct tornado_dft {
  char type;
  int rank;
  const int *lengths;
  int count;
  struct tornado_dft_array in, out;
  int sign;
  unsigned flags;
};

/* The host always plans and destroys. A plan's `mark` tells it from most others that may later have
 * its address. `in` and `out` are null for the plan's own arrays. */
TORNADO_API void tornado_begin_plan(struct tornado_call *call, const struct tornado_dft *dft);
TORNADO_API void tornado_note_plan(const void *plan, double mark, const struct tornado_dft *dft);
TORNADO_API void tornado_begin_destroy(struct tornado_call *call, const void *plan);
TORNADO_API int tornado_begin_execute(struct tornado_call *call, const void *plan, double mark,
                                      void *in, void *out);

TORNADO_API void tornado_end_call(struct tornado_call *call);

#ifdef __cplusplus
}
#endif

#endif
