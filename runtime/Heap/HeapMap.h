/* The process's map of heap blocks: written by the allocation wrappers, read by the runtime.
 *
 * It is a radix tree over addresses, with one entry for each granule. A tracked block is at least a
 * granule long, so no two start in the same one, and threads never write the same entry. */
#ifndef TORNADO_RUNTIME_HEAP_HEAPMAP_H
#define TORNADO_RUNTIME_HEAP_HEAPMAP_H

#include "Heap/Notes.h"

/* Each linked object publishes its pointer to the map. Change this whenever the layout changes. */
#define TORNADO_HEAP_NOTE_TYPE 0x48656102

enum {
  HeapGranuleBits = 8,
  HeapSpanBits = 16,
  HeapLeafBits = 24,
  HeapBranchBits = 36,
  HeapGranuleBytes = 1 << HeapGranuleBits,
  HeapSpanBytes = 1 << HeapSpanBits,
  HeapGranulesInLeaf = 1 << (HeapLeafBits - HeapGranuleBits),
  HeapSpansInLeaf = 1 << (HeapLeafBits - HeapSpanBits),
  HeapFanOut = 1 << (HeapBranchBits - HeapLeafBits),
  HeapEndings = 1 << 10
};

/* Set in an entry by the runtime, which can then tell that the block has not been freed since. */
#define TORNADO_HEAP_WATCHED ((uint64_t)1 << 63)
/* Set by the runtime for a block that only the file which allocated it can reach. */
#define TORNADO_HEAP_UNESCAPED ((uint64_t)1 << 62)
#define TORNADO_HEAP_MARKS (TORNADO_HEAP_WATCHED | TORNADO_HEAP_UNESCAPED)

struct HeapLeaf {
  /* A block's size above the low bits of its address, or 0. */
  uint64_t entries[HeapGranulesInLeaf];
  /* The start of the latest block of a span or more, so that searches can take long strides. */
  uintptr_t largeStarts[HeapSpansInLeaf];
};

struct HeapBranch {
  void *leaves[HeapFanOut];
};

struct HeapMap {
  /* Whether a tracked block's address has ever ended in these bits. Most frees look no further. */
  unsigned char endings[HeapEndings];
  void *branches[HeapFanOut];
  /* Bounds how far before an address its block can start. */
  size_t largestSize;
  /* Whether a program wraps the allocator itself, so that its blocks may not be the allocator's. */
  int hasOtherWrappers;
};

/* Blocks are aligned to 16 bytes. */
static inline size_t heapEndingIndex(uintptr_t address) { return address / 16 % HeapEndings; }
static inline size_t heapBranchIndex(uintptr_t address) {
  return (address >> HeapBranchBits) % HeapFanOut;
}
static inline size_t heapLeafIndex(uintptr_t address) {
  return (address >> HeapLeafBits) % HeapFanOut;
}
static inline size_t heapSpanIndex(uintptr_t address) {
  return (address >> HeapSpanBits) % HeapSpansInLeaf;
}
static inline size_t heapEntryIndex(uintptr_t address) {
  return (address >> HeapGranuleBits) % HeapGranulesInLeaf;
}

/* NOLINTBEGIN(modernize-use-nullptr): this header is C too. */

static inline struct HeapLeaf *heapLeafAt(const struct HeapMap *map, uintptr_t address) {
  const struct HeapBranch *branch = (const struct HeapBranch *)__atomic_load_n(
      &map->branches[heapBranchIndex(address)], __ATOMIC_ACQUIRE);
  if (!branch)
    return NULL;
  return (struct HeapLeaf *)__atomic_load_n(&branch->leaves[heapLeafIndex(address)],
                                            __ATOMIC_ACQUIRE);
}

/* The map that some loaded object has made, or null. */
static inline struct HeapMap *heapFindMap(void) {
  return (struct HeapMap *)findPublished(TORNADO_HEAP_NOTE_TYPE);
}

/* NOLINTEND(modernize-use-nullptr) */

#endif
