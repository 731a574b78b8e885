/* Hand-written OpenCL as tasks, for C99 and C++11 and later. docs/opencl.md has the rules. */
#ifndef TORNADO_OPENCL_H
#define TORNADO_OPENCL_H

#include "launch.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Where a kernel comes from. */
struct tornado_opencl_source {
  /* With `is_file`, a path. */
  const char *bytes;
  size_t size;
  int is_file, is_binary;
  const char *options;
};

static __inline__ struct tornado_opencl_source tornado_opencl_text(const char *text) {
  struct tornado_opencl_source source = {text, text ? __builtin_strlen(text) : 0, 0, 0, ""};
  return source;
}
static __inline__ struct tornado_opencl_source tornado_opencl_file(const char *path) {
  struct tornado_opencl_source source = tornado_opencl_text(path);
  source.is_file = 1;
  return source;
}
static __inline__ struct tornado_opencl_source tornado_opencl_binary(const char *bytes,
                                                                     size_t size) {
  struct tornado_opencl_source source = {bytes, size, 0, 1, ""};
  return source;
}
static __inline__ struct tornado_opencl_source tornado_opencl_binary_file(const char *path) {
  struct tornado_opencl_source source = tornado_opencl_file(path);
  source.is_binary = 1;
  return source;
}
static __inline__ struct tornado_opencl_source
tornado_with_options(struct tornado_opencl_source source, const char *options) {
  source.options = options;
  return source;
}

/* NOLINTBEGIN(bugprone-reserved-identifier): these are the types behind OpenCL's handles. */
struct _cl_mem;

/* What a native call queues its work on. */
struct tornado_opencl_queue {
  struct _cl_context *context;
  struct _cl_device_id *device;
  struct _cl_command_queue *queue;
};
/* NOLINTEND(bugprone-reserved-identifier) */

/* Makes a native call, which has no grid. */
#define TORNADO_CALL(...) TORNADO_LAUNCH(tornado_1d(1), tornado_1d(1), __VA_ARGS__)

enum tornado_kind { TORNADO_OTHER, TORNADO_INTEGER, TORNADO_FLOATING, TORNADO_POINTER };

struct tornado_type {
  enum tornado_kind kind;
  size_t size;
};

/* The rows behind a table of pointers, which a task gets as one array, row after row. */
struct tornado_rows {
  const void *table;
  size_t rows, columns;
  struct tornado_type element;
  enum tornado_use use;
};

#define tornado_in_rows(table, rows, columns) TORNADO_ROWS(table, rows, columns, TORNADO_READ)
#define tornado_out_rows(table, rows, columns) TORNADO_ROWS(table, rows, columns, TORNADO_WRITTEN)
#define tornado_inout_rows(table, rows, columns)                                                   \
  TORNADO_ROWS(table, rows, columns, TORNADO_READ_AND_WRITTEN)

/* An array that each work-group has in local memory. */
struct tornado_local {
  size_t count;
  struct tornado_type element;
};

#define tornado_local_array(type, count)                                                           \
  tornado_make_local((size_t)(count), TORNADO_TYPE_OF(*(type *)0))

/* The rest serves the macros and classes that define tasks, which follow it. */

enum tornado_form {
  TORNADO_BY_VALUE,
  TORNADO_BY_POINTER,
  TORNADO_BY_CONST_POINTER,
  TORNADO_AS_ROWS,
  TORNADO_AS_LOCAL
};

struct tornado_argument {
  const void *address;
  enum tornado_form form;
  /* Of the value, or of what it points to. */
  struct tornado_type type;
};

/* Each of `values` points to an argument, or for an array to its `cl_mem`. */
typedef int (*tornado_native_function)(const struct tornado_opencl_queue *queue,
                                       const void *const *values, const void *context);

struct tornado_opencl_task {
  const char *name;
  struct tornado_opencl_source source;
  /* Null for a kernel. */
  tornado_native_function function;
  const void *context;
  /* Points to what belongs to the runtime, and starts as null. */
  void **state;
};

TORNADO_API void tornado_run_opencl(const struct tornado_opencl_task *task,
                                    const struct tornado_argument *arguments, size_t count);

static __inline__ struct tornado_type tornado_make_type(enum tornado_kind kind, size_t size) {
  struct tornado_type type = {kind, size};
  return type;
}
static __inline__ struct tornado_local tornado_make_local(size_t count,
                                                          struct tornado_type element) {
  struct tornado_local local = {count, element};
  return local;
}
static __inline__ struct tornado_rows tornado_make_rows(const void *table, size_t rows,
                                                        size_t columns, struct tornado_type element,
                                                        enum tornado_use use) {
  struct tornado_rows made = {table, rows, columns, element, use};
  return made;
}

/* An array of arrays is no table of pointers, and makes this size negative. */
#define TORNADO_ROWS(table, rows, columns, use)                                                    \
  ((void)sizeof(char[TORNADO_IS_POINTER(*(table)) ? 1 : -1]),                                      \
   tornado_make_rows(table, (size_t)(rows), (size_t)(columns), TORNADO_TYPE_OF(**(table)), use))

#ifdef __cplusplus
}

#include "opencl-classes.h"
#else
#include "opencl-functions.h"
#endif

#endif
