/* What the wrappers share. Each source is compiled once for each TYPE, with a PREFIX of names. */
#ifndef TORNADO_RUNTIME_BLOCKS_WRAPPERS_WRAPPER_H
#define TORNADO_RUNTIME_BLOCKS_WRAPPERS_WRAPPER_H

#include "Blocks/Calls.h"

#define PASTE(a, b) a##b
#define JOIN(a, b) PASTE(a, b)
#define QUOTE(word) #word
#define TEXT(word) QUOTE(word)

#define FUNCTION(name) JOIN(PREFIX, name)
#define REAL(name) JOIN(__real_, FUNCTION(name))

/* Tells the glue of this link, and of no other, that a function takes tokens. */
#define TAKES_TOKENS(symbol)                                                                       \
  __attribute__((weak)) __typeof__(tornado_enter) *const symbol = tornado_enter;

/* Starts the definition of a wrapper, and declares the real function. */
#define WRAPPER(Result, name, ...)                                                                 \
  TAKES_TOKENS(JOIN(tornado_guarded_c_, FUNCTION(name)))                                           \
  TAKES_TOKENS(JOIN(tornado_guarded_x_, FUNCTION(name)))                                           \
  Result REAL(name)(__VA_ARGS__);                                                                  \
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
