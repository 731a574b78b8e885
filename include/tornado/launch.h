/* Launches a kernel over a grid of work-items. docs/kernels.md has the rules. */
#ifndef TORNADO_LAUNCH_H
#define TORNADO_LAUNCH_H

#include "runtime.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Work-items along three dimensions. Neighbours along the first should use neighbouring data. */
struct tornado_range {
  size_t size[3];
};

static __inline__ struct tornado_range tornado_3d(size_t x, size_t y, size_t z) {
  struct tornado_range range;
  range.size[0] = x;
  range.size[1] = y;
  range.size[2] = z;
  return range;
}
static __inline__ struct tornado_range tornado_2d(size_t x, size_t y) {
  return tornado_3d(x, y, 1);
}
static __inline__ struct tornado_range tornado_1d(size_t x) { return tornado_3d(x, 1, 1); }

/* The least multiple of `group` that holds `count`. */
static __inline__ size_t tornado_round_up(size_t count, size_t group) {
  return (count + group - 1) / group * group;
}

/* Makes a call of a kernel, whose arguments are evaluated once, run for each work-item of `grid`,
 * in groups of `group`:
 *
 *     TORNADO_LAUNCH(tornado_1d(n), tornado_1d(64), scale(y, x, 2.0f));
 *
 * In a launch of several lines, `__LINE__` would be another token for Clang than for gcc.
 */
#define TORNADO_LAUNCH(grid, group, ...)                                                           \
  (tornado_begin_launch(grid, group, __FILE__, __builtin_LINE()), (void)(__VA_ARGS__),             \
   tornado_end_launch())

/* Among a launch's arguments, these give `pointer`, and say that the kernel uses `count` elements
 * there. `tornado_out` says that it overwrites all of them, so that they need not be sent. */
#define tornado_in(pointer, count) TORNADO_STATED(pointer, count, TORNADO_READ)
#define tornado_out(pointer, count) TORNADO_STATED(pointer, count, TORNADO_WRITTEN)
#define tornado_inout(pointer, count) TORNADO_STATED(pointer, count, TORNADO_READ_AND_WRITTEN)

/* The rest serves the macros above. */

enum tornado_use { TORNADO_READ = 1, TORNADO_WRITTEN, TORNADO_READ_AND_WRITTEN };

#define TORNADO_STATED(pointer, count, use)                                                        \
  ((__typeof__(&*(pointer)))tornado_state_extent(pointer, (size_t)(count), sizeof *(pointer), use))

TORNADO_API void tornado_begin_launch(struct tornado_range grid, struct tornado_range group,
                                      const char *file, unsigned line);
TORNADO_API void *tornado_state_extent(const volatile void *pointer, size_t count,
                                       size_t element_size, enum tornado_use use);
TORNADO_API void tornado_end_launch(void);

#ifdef __cplusplus
}
#endif

#endif
