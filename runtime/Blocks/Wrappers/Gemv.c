#include "Blocks/Wrappers/Wrapper.h"

WRAPPER(void, gemv, long order, long transA, long m, long n, Scalar alpha, const void *a, long lda,
        const void *x, long incX, Scalar beta, void *y, long incY) {
  CALL_OF(gemv);
  struct tornado_blas gemv = {
      TYPE,         order,       m, n, 0, ADDRESS_OF(alpha), ADDRESS_OF(beta), {transA, a, lda},
      {0, x, incX}, {0, y, incY}};
  if (tornado_begin_gemv(&call, &gemv))
    return;
  REAL(gemv)(order, transA, m, n, alpha, a, lda, x, incX, beta, y, incY);
  tornado_end_call(&call);
}
