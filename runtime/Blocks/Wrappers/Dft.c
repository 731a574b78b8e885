#include "Blocks/Wrappers/Wrapper.h"

void FUNCTION(flops)(void *plan, double *additions, double *products, double *fused);

/* Code that was linked without the wrappers may destroy a plan, and make another in its place. */
static double markOf(void *plan) {
  double additions = 0, products = 0, fused = 0;
  if (plan)
    FUNCTION(flops)(plan, &additions, &products, &fused);
  return additions + 0.7 * products + 0.3 * fused;
}

static struct tornado_dft single(int rank, const int *lengths, void *in, void *out, int sign,
                                 unsigned flags) {
  struct tornado_dft dft = {TYPE, rank, lengths, 1, {in, NULL, 1, 0}, {out, NULL, 1, 0},
                            sign, flags};
  return dft;
}

static void *endPlan(struct tornado_call *call, const struct tornado_dft *dft, void *plan) {
  if (plan)
    tornado_note_plan(plan, markOf(plan), dft);
  tornado_end_call(call);
  return plan;
}

WRAPPER(void *, plan_dft_1d, int n, void *in, void *out, int sign, unsigned flags) {
  CALL_OF(plan_dft_1d);
  struct tornado_dft dft = single(1, &n, in, out, sign, flags);
  tornado_begin_plan(&call, &dft);
  return endPlan(&call, &dft, REAL(plan_dft_1d)(n, in, out, sign, flags));
}

WRAPPER(void *, plan_dft_2d, int n0, int n1, void *in, void *out, int sign, unsigned flags) {
  CALL_OF(plan_dft_2d);
  const int lengths[] = {n0, n1};
  struct tornado_dft dft = single(2, lengths, in, out, sign, flags);
  tornado_begin_plan(&call, &dft);
  return endPlan(&call, &dft, REAL(plan_dft_2d)(n0, n1, in, out, sign, flags));
}

WRAPPER(void *, plan_dft_3d, int n0, int n1, int n2, void *in, void *out, int sign,
        unsigned flags) {
  CALL_OF(plan_dft_3d);
  const int lengths[] = {n0, n1, n2};
  struct tornado_dft dft = single(3, lengths, in, out, sign, flags);
  tornado_begin_plan(&call, &dft);
  return endPlan(&call, &dft, REAL(plan_dft_3d)(n0, n1, n2, in, out, sign, flags));
}

WRAPPER(void *, plan_dft, int rank, const int *lengths, void *in, void *out, int sign,
        unsigned flags) {
  CALL_OF(plan_dft);
  struct tornado_dft dft = single(rank, lengths, in, out, sign, flags);
  tornado_begin_plan(&call, &dft);
  return endPlan(&call, &dft, REAL(plan_dft)(rank, lengths, in, out, sign, flags));
}

WRAPPER(void *, plan_many_dft, int rank, const int *lengths, int count, void *in,
        const int *inEmbedding, int inStride, int inDistance, void *out, const int *outEmbedding,
        int outStride, int outDistance, int sign, unsigned flags) {
  CALL_OF(plan_many_dft);
  struct tornado_dft dft = {TYPE,
                            rank,
                            lengths,
                            count,
                            {in, inEmbedding, inStride, inDistance},
                            {out, outEmbedding, outStride, outDistance},
                            sign,
                            flags};
  tornado_begin_plan(&call, &dft);
  return endPlan(&call, &dft,
                 REAL(plan_many_dft)(rank, lengths, count, in, inEmbedding, inStride, inDistance,
                                     out, outEmbedding, outStride, outDistance, sign, flags));
}

WRAPPER(void, execute, void *plan) {
  CALL_OF(execute);
  if (tornado_begin_execute(&call, plan, markOf(plan), NULL, NULL))
    return;
  REAL(execute)(plan);
  tornado_end_call(&call);
}

WRAPPER(void, execute_dft, void *plan, void *in, void *out) {
  CALL_OF(execute_dft);
  if (tornado_begin_execute(&call, plan, markOf(plan), in, out))
    return;
  REAL(execute_dft)(plan, in, out);
  tornado_end_call(&call);
}

WRAPPER(void, destroy_plan, void *plan) {
  CALL_OF(destroy_plan);
  tornado_begin_destroy(&call, plan);
  REAL(destroy_plan)(plan);
  tornado_end_call(&call);
}
