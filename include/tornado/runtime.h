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

/* Runs one marked loop on a device and returns 1, or changes nothing and returns 0, and then the
 * caller runs the loop itself.
 *
 * `site` numbers the unit's pragmas, and `instance` tells a template's instantiations apart.
 * `objects` holds the variables that the loop uses, and after them other objects of known size.
 * `wanted` is the value of the `if` clause. */
TORNADO_API int tornado_launch(struct tornado_unit *unit, unsigned site, unsigned long instance,
                               const struct tornado_object *objects, unsigned object_count,
                               int wanted);

#ifdef __cplusplus
}
#endif

#endif
