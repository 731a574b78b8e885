add_library(tornado-heap STATIC HeapMap.c NoLoops.c WrapMalloc.c WrapNew.c)
target_include_directories(tornado-heap PRIVATE ..)
# Small blocks must pass through as tail calls in any build type, and std::bad_alloc must unwind
# through the wrappers.
target_compile_options(tornado-heap PRIVATE -O2 -fno-plt -fno-lto -fno-sanitize=all -fexceptions)
# A C program must be able to leave out the wrappers of `new`, so each source is a member of its own.
set_target_properties(tornado-heap PROPERTIES C_STANDARD 11 C_VISIBILITY_PRESET hidden
  UNITY_BUILD OFF)

set(TORNADO_WRAPPED_SYMBOLS
  malloc calloc realloc reallocarray aligned_alloc posix_memalign memalign free exit
  _Znwm _ZnwmRKSt9nothrow_t _ZnwmSt11align_val_t _ZnwmSt11align_val_tRKSt9nothrow_t
  _Znam _ZnamRKSt9nothrow_t _ZnamSt11align_val_t _ZnamSt11align_val_tRKSt9nothrow_t
  _ZdlPv _ZdlPvm _ZdlPvSt11align_val_t _ZdlPvmSt11align_val_t
  _ZdaPv _ZdaPvm _ZdaPvSt11align_val_t _ZdaPvmSt11align_val_t
  CACHE INTERNAL "The symbols that libtornado-heap.a wraps, for the linker's --wrap")
