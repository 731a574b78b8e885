/* What a `#pragma tornado kernel` function, and the functions that it calls, may use.
 * docs/kernels.md has the rules. */
#ifndef TORNADO_KERNEL_H
#define TORNADO_KERNEL_H

#include "launch.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Along dimension 0, 1 or 2: the work-item's place in the grid and in its group, its group's place
 * among the groups, and how many there are of each. */
TORNADO_API size_t tornado_global_id(unsigned dimension);
TORNADO_API size_t tornado_local_id(unsigned dimension);
TORNADO_API size_t tornado_group_id(unsigned dimension);
TORNADO_API size_t tornado_global_size(unsigned dimension);
TORNADO_API size_t tornado_local_size(unsigned dimension);
TORNADO_API size_t tornado_group_count(unsigned dimension);

/* Waits for all work-items of the group, which then see what the others have written. */
TORNADO_API void tornado_barrier(void);

/* Declares a variable that a group's work-items share, and that starts with no value:
 *
 *     TORNADO_LOCAL float tile[16][16];
 *
 * The host runs one group at a time in each thread. The model of thread-local storage is what tells
 * such a variable from others, since all compilers accept it. */
#define TORNADO_LOCAL static __thread __attribute__((__tls_model__("local-dynamic")))

/* Each changes the number at `pointer` in one step, and gives the value that was there before. */
#define tornado_atomic_add(pointer, value) TORNADO_UPDATE(pointer, value, tornado_old + tornado_new)
#define tornado_atomic_sub(pointer, value) TORNADO_UPDATE(pointer, value, tornado_old - tornado_new)
#define tornado_atomic_and(pointer, value) TORNADO_UPDATE(pointer, value, tornado_old &tornado_new)
#define tornado_atomic_or(pointer, value) TORNADO_UPDATE(pointer, value, tornado_old | tornado_new)
#define tornado_atomic_xor(pointer, value) TORNADO_UPDATE(pointer, value, tornado_old ^ tornado_new)
#define tornado_atomic_min(pointer, value)                                                         \
  TORNADO_UPDATE(pointer, value, tornado_new < tornado_old ? tornado_new : tornado_old)
#define tornado_atomic_max(pointer, value)                                                         \
  TORNADO_UPDATE(pointer, value, tornado_new > tornado_old ? tornado_new : tornado_old)
#define tornado_atomic_exchange(pointer, value) TORNADO_UPDATE(pointer, value, tornado_new)
/* Stores `value` only if `expected` is there. */
#define tornado_atomic_compare_exchange(pointer, expected, value)                                  \
  __extension__({                                                                                  \
    __typeof__(*(pointer)) tornado_expected = (expected);                                          \
    TORNADO_UPDATE(pointer, value, tornado_old == tornado_expected ? tornado_new : tornado_old);   \
  })

/* The rest serves the macros above. The host interrupts a work-item only at barriers. */

#define TORNADO_UPDATE(pointer, value, result)                                                     \
  __extension__({                                                                                  \
    __typeof__(&*(pointer)) tornado_place = (pointer);                                             \
    __typeof__(*tornado_place) tornado_new = (value), tornado_old;                                 \
    tornado_begin_update();                                                                        \
    tornado_old = *tornado_place;                                                                  \
    *tornado_place = (result);                                                                     \
    tornado_old;                                                                                   \
  })

TORNADO_API void tornado_begin_update(void);

#ifdef __cplusplus
}
#endif

#endif
