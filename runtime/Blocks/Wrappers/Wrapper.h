/* What the wrappers share. Each source is compiled once for each TYPE, with a PREFIX of names. */
#ifndef TORNADO_RUNTIME_BLOCKS_WRAPPERS_WRAPPER_H
#define TORNADO_RUNTIME_BLOCKS_WRAPPERS_WRAPPER_H

#include "Blocks/Calls.h"

#include <stdint.h>

#define PASTE(a, b) a##b
#define JOIN(a, b) PASTE(a, b)
#define QUOTE(word) #word
#define TEXT(word) QUOTE(word)

#define FUNCTION(name) JOIN(PREFIX, name)
#define REAL(name) JOIN(__real_, FUNCTION(name))

extern const char tornado_link_optimises __attribute__((weak, visibility("hidden")));
/* NOLINTNEXTLINE(bugprone-reserved-identifier): the linker chooses the name. */
extern const char __ehdr_start __attribute__((visibility("hidden")));

/* Link-time optimisation binds calls straight to a function that is in the same program or library,
 * whose code lies between its header and its data. */
static inline int mayBeBypassed(uintptr_t real, uintptr_t ownData) {
  return &tornado_link_optimises && real > (uintptr_t)&__ehdr_start && real < ownData;
}

/* Tells the glue of this link, and of no other, that a function takes tokens. */
#define TAKES_TOKENS(symbol, real)                                                                 \
  __attribute__((weak)) __typeof__(tornado_enter) *(symbol);                                       \
  __attribute__((constructor(101))) static void JOIN(set_, symbol)(void) {                         \
    if (!(symbol) && !mayBeBypassed((uintptr_t)(real), (uintptr_t)&(symbol)))                      \
      (symbol) = tornado_enter;                                                                    \
  }

/* Starts the definition of a wrapper, and declares the real function. */
#define WRAPPER(Result, name, ...)                                                                 \
  Result REAL(name)(__VA_ARGS__);                                                                  \
  TAKES_TOKENS(JOIN(tornado_guarded_c_, FUNCTION(name)), REAL(name))                               \
  TAKES_TOKENS(JOIN(tornado_guarded_x_, FUNCTION(name)), REAL(name))                               \
  Result JOIN(__wrap_, FUNCTION(name))(__VA_ARGS__)

/* Declares `call`. */
#define CALL_OF(function)                                                                          \
  struct tornado_call call;                                                                        \
  call.name = TEXT(FUNCTION(function))

/* CBLAS takes real numbers by value, and complex ones by address. */
#if TYPE == 's'
typedef float Scalar;
#elif TYPE == 'd'
typedef double Scalar;
#else
typedef const void *Scalar;
#endif
#define ADDRESS_OF(scalar) _Generic(scalar, const void *: (scalar), default: &(scalar))

#endif
