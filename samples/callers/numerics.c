// Marked loops alone would give all data back at the end of each call. As tasks of a schedule that
// outlives the calls, they leave it on the device.
#include "numerics.h"

#include <tornado/schedule.h>

#include <stdlib.h>

// Memory for intermediate results, which never reach the host.
typedef struct {
  void *data;
  size_t bytes;
} Scratch;

typedef struct {
  int ni, nj, nk, iterations;
  const float *coefficients;
  float *pressure, *work;
  double residual;
} Himeno;

typedef struct {
  int n;
  const double *a, *b, *c, *d;
  double *ab, *cd, *g;
} Products;

struct Session {
  tornado_schedule *himeno_schedule, *products_schedule;
  Himeno himeno;
  Products products;
  Scratch work, ab, cd;
};

// The terms of the axis whose stride is u. The next axis has the stride v.
static float along(int u, int v, int own, const float *a, const float *b, const float *c,
                   const float *p) {
  return a[own] * p[u] + c[own] * p[-u] + b[own] * (p[u + v] - p[u - v] - p[v - u] + p[-u - v]);
}

static double relax(int ni, int nj, int nk, const float *coefficients, float *p, float *work) {
  const int plane = nj * nk, cells = ni * plane;
  const float *a = coefficients, *b = a + 4 * cells, *c = b + 3 * cells;
  const float *source = c + 3 * cells, *mask = source + cells, omega = 0.8F;
  double residual = 0;
#pragma tornado parallel
  for (int i = 1; i < ni - 1; i++)
    for (int j = 1; j < nj - 1; j++)
      for (int k = 1; k < nk - 1; k++) {
        const int at = i * plane + j * nk + k;
        const float sum = source[at] + along(plane, nk, at, a, b, c, p + at) +
                          along(nk, 1, cells + at, a, b, c, p + at) +
                          along(1, plane, 2 * cells + at, a, b, c, p + at);
        const float change = (sum * a[3 * cells + at] - p[at]) * mask[at];
        residual += change * change;
        work[at] = p[at] + omega * change;
      }
#pragma tornado parallel
  for (int i = 1; i < ni - 1; i++)
    for (int j = 1; j < nj - 1; j++)
      for (int k = 1; k < nk - 1; k++)
        p[i * plane + j * nk + k] = work[i * plane + j * nk + k];
  return residual;
}

static int himeno_task(void *context) {
  Himeno *call = context;
  for (int iteration = 0; iteration < call->iterations; iteration++)
    call->residual =
        relax(call->ni, call->nj, call->nk, call->coefficients, call->pressure, call->work);
  return 0;
}

static void multiply(int n, const double *a, const double *b, double *c) {
#pragma tornado parallel
  for (int i = 0; i < n; i++)
    for (int j = 0; j < n; j++) {
      double sum = 0;
      for (int k = 0; k < n; k++)
        sum += a[i * n + k] * b[k * n + j];
      c[i * n + j] = sum;
    }
}

static int products_task(void *context) {
  const Products *call = context;
  multiply(call->n, call->a, call->b, call->ab);
  multiply(call->n, call->c, call->d, call->cd);
  multiply(call->n, call->ab, call->cd, call->g);
  return 0;
}

static bool reserve(Scratch *scratch, size_t bytes) {
  if (bytes <= scratch->bytes)
    return true;
  free(scratch->data);
  scratch->data = malloc(bytes);
  scratch->bytes = scratch->data ? bytes : 0;
  return scratch->data != NULL;
}

Session *numerics_open(void) {
  Session *session = calloc(1, sizeof *session);
  if (!session)
    return NULL;
  session->himeno_schedule = tornado_schedule_create("himeno");
  session->products_schedule = tornado_schedule_create("products");
  tornado_schedule_task(session->himeno_schedule, "iterate", himeno_task, &session->himeno);
  tornado_schedule_task(session->products_schedule, "chain", products_task, &session->products);
  return session;
}

void numerics_close(Session *session) {
  tornado_schedule_destroy(session->himeno_schedule);
  tornado_schedule_destroy(session->products_schedule);
  free(session->work.data);
  free(session->ab.data);
  free(session->cd.data);
  free(session);
}

bool numerics_himeno(Session *session, int ni, int nj, int nk, const float *coefficients,
                     float *pressure, int iterations, double *residual) {
  if (!reserve(&session->work, sizeof(float) * ni * nj * nk))
    return false;
  session->himeno = (Himeno){ni, nj, nk, iterations, coefficients, pressure, session->work.data, 0};
  const bool succeeded = tornado_schedule_execute(session->himeno_schedule) == 0;
  *residual = session->himeno.residual;
  return succeeded;
}

bool numerics_products(Session *session, int n, const double *a, const double *b, const double *c,
                       const double *d, double *g) {
  const size_t bytes = sizeof(double) * n * n;
  if (!reserve(&session->ab, bytes) || !reserve(&session->cd, bytes))
    return false;
  session->products = (Products){n, a, b, c, d, session->ab.data, session->cd.data, g};
  return tornado_schedule_execute(session->products_schedule) == 0;
}

// All schedules share their data, so either can move any array.

void numerics_fetch(Session *session, void *data, size_t bytes) {
  tornado_schedule_fetch(session->himeno_schedule, data, bytes);
}

void numerics_forget(Session *session, const void *data, size_t bytes) {
  tornado_schedule_invalidate(session->himeno_schedule, data, bytes);
}
