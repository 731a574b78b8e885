// A shared library for callers in other languages. Their arrays go to the device when a call first
// needs them, and results stay there until they are fetched. A session is for one thread at a time.
#ifndef CALLERS_NUMERICS_H
#define CALLERS_NUMERICS_H

#include <stdbool.h>
#include <stddef.h>

#define NUMERICS_API __attribute__((visibility("default")))

typedef struct Session Session;

// Functions that return a pointer or a bool give null or false if memory runs out.
NUMERICS_API Session *numerics_open(void);
NUMERICS_API void numerics_close(Session *session);

// Relaxes `pressure`, a grid of ni by nj by nk, as Himeno's benchmark does. `coefficients` has
// twelve such grids: four of a, three each of b and c, the source, and the boundary's mask. They
// must have fewer than 2^31 elements in all.
NUMERICS_API bool numerics_himeno(Session *session, int ni, int nj, int nk,
                                  const float *coefficients, float *pressure, int iterations,
                                  double *residual);

// G = (A B) (C D), for matrices of n by n with fewer than 2^31 elements. G may be an input.
NUMERICS_API bool numerics_products(Session *session, int n, const double *a, const double *b,
                                    const double *c, const double *d, double *g);

// Brings an array on the host up to date.
NUMERICS_API void numerics_fetch(Session *session, void *data, size_t bytes);

// Drops the device's copy. Tornado cannot see what another language does, so call this after
// changing an array and before its memory is freed.
NUMERICS_API void numerics_forget(Session *session, const void *data, size_t bytes);

#endif
