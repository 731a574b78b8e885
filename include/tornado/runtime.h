/* The C interface between generated glue and Tornado's runtime. Programs do not call it by hand.
 * Glue repeats these declarations, because it is spliced into source that is already preprocessed.
 */
#ifndef TORNADO_RUNTIME_H
#define TORNADO_RUNTIME_H

#include <stddef.h>

#ifdef __cplusplus
extern "C" {
#endif

#define TORNADO_API __attribute__((visibility("default")))

/* A variable, or the elements of a container. */
struct tornado_object {
  const volatile void *address;
  size_t size;
};

/* The marked loops of one translation unit. */
struct tornado_unit {
  const char *bundle;
  size_t bundle_size;
  /* Finds the global variable that has this index in the bundle. */
  void (*find_global)(unsigned index, struct tornado_object *object);
  /* Belongs to the runtime, and starts as null. */
  void *state;
};

/* One call of a function whose statements have guards. */
struct tornado_frame {
  /* While it is 0, only the guards that hand over need be called. */
  int busy;
  /* Whether `tornado_enter` has been called. */
  int active;
  /* The latest variable that is in scope, here or in a guarded caller. */
  struct tornado_life *lives;
  /* Belongs to the runtime. */
  void *state[12];
};

/* A local variable whose end the runtime will be told of, so that it can stay on a device. */
struct tornado_life {
  struct tornado_frame *frame;
  struct tornado_life *previous;
  struct tornado_object variable;
  /* The guard of its end, whose objects are the variable and the address after it. */
  unsigned guard;
};

/* Runs one marked loop on a device and returns 1, or changes nothing and returns 0, and then the
 * caller runs the loop itself.
 *
 * `site` numbers the unit's pragmas, and `instance` tells a template's instantiations apart.
 * `objects` holds the variables that the loop uses, and after them other objects of known size.
 * `wanted` is the value of the `if` clause. Without a `frame`, the results are on the host when
 * this returns. */
TORNADO_API int tornado_launch(struct tornado_unit *unit, unsigned site, unsigned long instance,
                               const struct tornado_object *objects, unsigned object_count,
                               int wanted, struct tornado_frame *frame);

/* Follows the caller's own run of a loop, which the runtime may be timing. It does nothing on a
 * thread that did not try to launch that loop, and may be left out. */
TORNADO_API void tornado_host_ran(struct tornado_unit *unit, unsigned site);

/* The first and the last thing that a guarded function does. Its locals lie below `stack_top`. */
TORNADO_API int tornado_enter(struct tornado_frame *frame, struct tornado_unit *unit,
                              unsigned function, unsigned long instance, void *stack_top);
TORNADO_API void tornado_leave(struct tornado_frame *frame);

/* Brings to the host what the next statement will use. `callees_are_guarded` says that all
 * functions of other files that it calls have guards. */
TORNADO_API void tornado_guard(struct tornado_frame *frame, unsigned guard,
                               const struct tornado_object *objects, unsigned object_count,
                               int callees_are_guarded);

/* The extent of a `schedule` pragma. `token` is a local variable. A `resident` object of size 0
 * stands for the heap block or the static array that it points into. */
TORNADO_API int tornado_begin_schedule(struct tornado_frame *frame, int *token, const char *name,
                                       const struct tornado_object *resident, unsigned count);
TORNADO_API void tornado_end_schedule(int *token);

/* Comes before `exit`, and waits for the threads that are inside a driver. */
TORNADO_API void tornado_exiting(void);

#ifdef __cplusplus
}
#endif

#endif
