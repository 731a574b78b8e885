/* Defines hand-written tasks in C, as functions. Programs include <tornado/opencl.h>. */
#ifndef TORNADO_OPENCL_FUNCTIONS_H
#define TORNADO_OPENCL_FUNCTIONS_H

/* Defines a function that launches the kernel of the same name, with up to 16 parameters:
 *
 *     TORNADO_OPENCL_KERNEL(scale, tornado_opencl_file("scale.cl"), float *, float);
 */
#define TORNADO_OPENCL_KERNEL(name, source, ...) TORNADO_DEFINE_TASK(name, source, 0, __VA_ARGS__)

/* The same for a native call. `function` takes a `const struct tornado_opencl_queue *`, and then
 * the arguments, with a `cl_mem` for each array. It returns 0 for success. */
#define TORNADO_OPENCL_CALL(name, function, ...)                                                   \
  static int tornado_call_##name(const struct tornado_opencl_queue *tornado_queue,                 \
                                 const void *const *tornado_values, const void *tornado_context) { \
    const void *const *tornado_end = tornado_values + TORNADO_COUNT(__VA_ARGS__);                  \
    (void)tornado_context;                                                                         \
    return function(tornado_queue, TORNADO_EACH(TORNADO_NATIVE_ARGUMENT, __VA_ARGS__));            \
  }                                                                                                \
  TORNADO_DEFINE_TASK(name, tornado_opencl_text(""), tornado_call_##name, __VA_ARGS__)

/* The rest serves those two. */

#define TORNADO_DEFINE_TASK(name, source, function, ...)                                           \
  static __inline__ __attribute__((__unused__)) void name(                                         \
      TORNADO_EACH(TORNADO_PARAMETER, __VA_ARGS__)) {                                              \
    static void *tornado_state;                                                                    \
    const struct tornado_opencl_task tornado_task = {#name, source, function, 0, &tornado_state};  \
    const struct tornado_argument tornado_arguments[] = {                                          \
        TORNADO_EACH(TORNADO_ARGUMENT, __VA_ARGS__)};                                              \
    tornado_run_opencl(&tornado_task, tornado_arguments, TORNADO_COUNT(__VA_ARGS__));              \
  }                                                                                                \
  struct tornado_opencl_task

#define TORNADO_PARAMETER(n, type) __typeof__(type) tornado_parameter##n
#define TORNADO_ARGUMENT(n, type)                                                                  \
  {&tornado_parameter##n, TORNADO_FORM_OF(tornado_parameter##n),                                   \
   TORNADO_TYPE_OF(TORNADO_TARGET_OF(tornado_parameter##n))}
#define TORNADO_NATIVE_ARGUMENT(n, type)                                                           \
  __builtin_choose_expr(TORNADO_IS_POINTER(*(__typeof__(type) *)0) ||                              \
                            __builtin_types_compatible_p(type, struct tornado_rows),               \
                        *(struct _cl_mem *const *)tornado_end[-n],                                 \
                        *(const __typeof__(type) *)tornado_end[-n])

/* Of `__builtin_classify_type`, 1 to 4 are integers, 5 is a pointer or an array, and 8 is real. */
#define TORNADO_IS_POINTER(x)                                                                      \
  (__builtin_classify_type(x) == 5 &&                                                              \
   __builtin_types_compatible_p(__typeof__(x), __typeof__((void)0, (x))))
#define TORNADO_TYPE_OF(x)                                                                         \
  tornado_make_type(TORNADO_IS_POINTER(x)                          ? TORNADO_POINTER               \
                    : __builtin_classify_type(x) == 8              ? TORNADO_FLOATING              \
                    : (unsigned)__builtin_classify_type(x) - 1 < 4 ? TORNADO_INTEGER               \
                                                                   : TORNADO_OTHER,                \
                    sizeof(x))

/* What a pointer points to. Any other value stands for itself. */
#define TORNADO_TARGET_OF(x) (*__builtin_choose_expr(__builtin_classify_type(x) == 5, x, &x))
#define TORNADO_FORM_OF(x)                                                                         \
  (__builtin_types_compatible_p(__typeof__(x), struct tornado_rows)    ? TORNADO_AS_ROWS           \
   : __builtin_types_compatible_p(__typeof__(x), struct tornado_local) ? TORNADO_AS_LOCAL          \
   : !TORNADO_IS_POINTER(x)                                            ? TORNADO_BY_VALUE          \
   : __builtin_types_compatible_p(__typeof__(x), const __typeof__(TORNADO_TARGET_OF(x)) *)         \
       ? TORNADO_BY_CONST_POINTER                                                                  \
       : TORNADO_BY_POINTER)

/* Lists `f(n, type)` for each type, where `n` counts down to 1. */
#define TORNADO_EACH(f, ...) TORNADO_EACH_OF(TORNADO_COUNT(__VA_ARGS__))(f, __VA_ARGS__)
#define TORNADO_EACH_OF(count) TORNADO_EACH_NAMED(count)
#define TORNADO_EACH_NAMED(count) TORNADO_EACH_##count
#define TORNADO_COUNT(...)                                                                         \
  TORNADO_17TH(__VA_ARGS__, 16, 15, 14, 13, 12, 11, 10, 9, 8, 7, 6, 5, 4, 3, 2, 1, 0)
#define TORNADO_17TH(a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, wanted, ...) wanted
#define TORNADO_EACH_1(f, type) f(1, type)
#define TORNADO_EACH_2(f, type, ...) f(2, type), TORNADO_EACH_1(f, __VA_ARGS__)
#define TORNADO_EACH_3(f, type, ...) f(3, type), TORNADO_EACH_2(f, __VA_ARGS__)
#define TORNADO_EACH_4(f, type, ...) f(4, type), TORNADO_EACH_3(f, __VA_ARGS__)
#define TORNADO_EACH_5(f, type, ...) f(5, type), TORNADO_EACH_4(f, __VA_ARGS__)
#define TORNADO_EACH_6(f, type, ...) f(6, type), TORNADO_EACH_5(f, __VA_ARGS__)
#define TORNADO_EACH_7(f, type, ...) f(7, type), TORNADO_EACH_6(f, __VA_ARGS__)
#define TORNADO_EACH_8(f, type, ...) f(8, type), TORNADO_EACH_7(f, __VA_ARGS__)
#define TORNADO_EACH_9(f, type, ...) f(9, type), TORNADO_EACH_8(f, __VA_ARGS__)
#define TORNADO_EACH_10(f, type, ...) f(10, type), TORNADO_EACH_9(f, __VA_ARGS__)
#define TORNADO_EACH_11(f, type, ...) f(11, type), TORNADO_EACH_10(f, __VA_ARGS__)
#define TORNADO_EACH_12(f, type, ...) f(12, type), TORNADO_EACH_11(f, __VA_ARGS__)
#define TORNADO_EACH_13(f, type, ...) f(13, type), TORNADO_EACH_12(f, __VA_ARGS__)
#define TORNADO_EACH_14(f, type, ...) f(14, type), TORNADO_EACH_13(f, __VA_ARGS__)
#define TORNADO_EACH_15(f, type, ...) f(15, type), TORNADO_EACH_14(f, __VA_ARGS__)
#define TORNADO_EACH_16(f, type, ...) f(16, type), TORNADO_EACH_15(f, __VA_ARGS__)

#endif
