/* What the allocation wrappers call. */
#ifndef TORNADO_RUNTIME_HEAP_TRACKING_H
#define TORNADO_RUNTIME_HEAP_TRACKING_H

#define _GNU_SOURCE /* NOLINT(bugprone-reserved-identifier) */
#include "Heap/HeapMap.h"

/* Weak, so that a program's own wrapper wins. */
#define TORNADO_WRAPPER __attribute__((weak))

/* Null until this object's constructors run. */
extern __attribute__((visibility("hidden"))) struct HeapMap *tornadoHeapMap;

/* Returns the block, which may be null. */
__attribute__((visibility("hidden"))) void *tornadoNoteBlock(void *block, size_t size);

/* A macro, so that the allocation of a small block is a tail call. The empty statement keeps a
 * compiler from merging the two calls. */
#define TORNADO_TRACKED(allocation, size)                                                          \
  (__builtin_expect((size) < HeapGranuleBytes, 1) ? (allocation) : ({                              \
    __asm__ volatile("");                                                                          \
    tornadoNoteBlock(allocation, size);                                                            \
  }))

/* Returns the size that the block was tracked with, or 0. Call it before the block is freed, since
 * another thread may own the address afterwards. */
static inline size_t forgetBlock(const void *block) {
  uintptr_t address = (uintptr_t)block;
  struct HeapMap *map = tornadoHeapMap;
  if (__builtin_expect(
          !map || !__atomic_load_n(&map->endings[heapEndingIndex(address)], __ATOMIC_RELAXED), 1))
    return 0;
  struct HeapLeaf *leaf = heapLeafAt(map, address);
  if (!leaf)
    return 0;
  uint64_t *slot = &leaf->entries[heapEntryIndex(address)];
  uint64_t entry = __atomic_load_n(slot, __ATOMIC_RELAXED);
  if (__builtin_expect(entry == 0, 1) || (entry ^ address) % HeapGranuleBytes != 0)
    return 0;
  __atomic_store_n(slot, 0, __ATOMIC_RELAXED);
  return (entry & ~TORNADO_HEAP_MARKS) >> HeapGranuleBits;
}

#endif
