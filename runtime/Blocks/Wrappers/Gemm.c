#include "Blocks/Wrappers/Wrapper.h"

WRAPPER(void, gemm, long order, long transA, long transB, long m, long n, long k, Scalar alpha,
        const void *a, long lda, const void *b, long ldb, Scalar beta, void *c, long ldc) {
  CALL_OF(gemm);
  struct tornado_blas gemm = {TYPE,
                              order,
                              m,
                              n,
                              k,
                              ADDRESS_OF(alpha),
                              ADDRESS_OF(beta),
                              {transA, a, lda},
                              {transB, b, ldb},
                              {0, c, ldc}};
  if (tornado_begin_gemm(&call, &gemm))
    return;
  REAL(gemm)(order, transA, transB, m, n, k, alpha, a, lda, b, ldb, beta, c, ldc);
  tornado_end_call(&call);
}
