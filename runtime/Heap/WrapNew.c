/* C++'s operators new and delete, by their mangled names. They are an archive member of their own,
 * so that linking a C program never asks for the C++ library. */
#include "Heap/Tracking.h"

/* NOLINTBEGIN(bugprone-reserved-identifier, bugprone-macro-parentheses) */

#define WRAP_NEW(name, parameters, arguments)                                                      \
  void *__real_##name parameters;                                                                  \
  TORNADO_WRAPPER void *__wrap_##name parameters {                                                 \
    return TORNADO_TRACKED(__real_##name arguments, size);                                         \
  }

#define WRAP_DELETE(name, parameters, arguments, mayBeTracked)                                     \
  void __real_##name parameters;                                                                   \
  TORNADO_WRAPPER void __wrap_##name parameters {                                                  \
    if (mayBeTracked)                                                                              \
      forgetBlock(block);                                                                          \
    __real_##name arguments;                                                                       \
  }

#define WRAP_OPERATORS(create, destroy)                                                            \
  WRAP_NEW(create##m, (size_t size), (size))                                                       \
  WRAP_NEW(create##mRKSt9nothrow_t, (size_t size, const void *tag), (size, tag))                   \
  WRAP_NEW(create##mSt11align_val_t, (size_t size, size_t alignment), (size, alignment))           \
  WRAP_NEW(create##mSt11align_val_tRKSt9nothrow_t,                                                 \
           (size_t size, size_t alignment, const void *tag), (size, alignment, tag))               \
  WRAP_DELETE(destroy##Pv, (void *block), (block), 1)                                              \
  WRAP_DELETE(destroy##Pvm, (void *block, size_t size), (block, size), size >= HeapGranuleBytes)   \
  WRAP_DELETE(destroy##PvSt11align_val_t, (void *block, size_t alignment), (block, alignment), 1)  \
  WRAP_DELETE(destroy##PvmSt11align_val_t, (void *block, size_t size, size_t alignment),           \
              (block, size, alignment), size >= HeapGranuleBytes)

WRAP_OPERATORS(_Znw, _Zdl)
WRAP_OPERATORS(_Zna, _Zda)

/* NOLINTEND(bugprone-reserved-identifier, bugprone-macro-parentheses) */
