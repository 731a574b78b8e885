/* The C library's allocation functions and `exit`, as the linker's --wrap redirects them. */
#include "Heap/Tracking.h"

/* NOLINTBEGIN(bugprone-reserved-identifier): the linker chooses these names. */

void *__real_malloc(size_t size);
void *__real_calloc(size_t count, size_t size);
void *__real_realloc(void *block, size_t size);
void *__real_reallocarray(void *block, size_t count, size_t size);
void *__real_aligned_alloc(size_t alignment, size_t size);
void *__real_memalign(size_t alignment, size_t size);
int __real_posix_memalign(void **block, size_t alignment, size_t size);
void __real_free(void *block);
__attribute__((noreturn)) void __real_exit(int status);
__attribute__((weak, visibility("default"))) void tornado_exiting(void);

TORNADO_WRAPPER void *__wrap_malloc(size_t size) {
  return TORNADO_TRACKED(__real_malloc(size), size);
}

TORNADO_WRAPPER void *__wrap_calloc(size_t count, size_t size) {
  return TORNADO_TRACKED(__real_calloc(count, size), count * size);
}

static void *noteResize(void *oldBlock, size_t oldSize, void *newBlock, size_t newSize) {
  /* A failure leaves the old block alive, but a size of 0 frees it. */
  if (!newBlock && newSize != 0 && oldSize != 0)
    tornadoNoteBlock(oldBlock, oldSize);
  return TORNADO_TRACKED(newBlock, newSize);
}

TORNADO_WRAPPER void *__wrap_realloc(void *block, size_t size) {
  size_t oldSize = forgetBlock(block);
  return noteResize(block, oldSize, __real_realloc(block, size), size);
}

TORNADO_WRAPPER void *__wrap_reallocarray(void *block, size_t count, size_t size) {
  size_t bytes;
  if (__builtin_mul_overflow(count, size, &bytes))
    bytes = SIZE_MAX;
  size_t oldSize = forgetBlock(block);
  return noteResize(block, oldSize, __real_reallocarray(block, count, size), bytes);
}

TORNADO_WRAPPER void *__wrap_aligned_alloc(size_t alignment, size_t size) {
  return TORNADO_TRACKED(__real_aligned_alloc(alignment, size), size);
}

TORNADO_WRAPPER void *__wrap_memalign(size_t alignment, size_t size) {
  return TORNADO_TRACKED(__real_memalign(alignment, size), size);
}

TORNADO_WRAPPER int __wrap_posix_memalign(void **block, size_t alignment, size_t size) {
  int error = __real_posix_memalign(block, alignment, size);
  if (error == 0 && size >= HeapGranuleBytes)
    tornadoNoteBlock(*block, size);
  return error;
}

static void forgetAndFree(void *block) {
  forgetBlock(block);
  __real_free(block);
}

TORNADO_WRAPPER __attribute__((alias("forgetAndFree"))) void __wrap_free(void *block);

/* This follows the constructor that finds the map. */
__attribute__((constructor(102))) static void noteOtherWrappers(void) {
  void (*volatile inUse)(void *) = __wrap_free;
  if (tornadoHeapMap && inUse != forgetAndFree)
    tornadoHeapMap->hasOtherWrappers = 1;
}

/* A driver's compiler registers exit handlers while it runs, so one of ours could come too late. */
TORNADO_WRAPPER void __wrap_exit(int status) {
  if (tornado_exiting)
    tornado_exiting();
  __real_exit(status);
}

/* NOLINTEND(bugprone-reserved-identifier) */
