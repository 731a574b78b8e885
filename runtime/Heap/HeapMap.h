/* The process's map of heap blocks: written by the allocation wrappers, read by the runtime.
 *
 * It is a radix tree over addresses, with one entry for each granule. A tracked block is at least a
 * granule long, so no two start in the same one, and threads never write the same entry. */
#ifndef TORNADO_RUNTIME_HEAP_HEAPMAP_H
#define TORNADO_RUNTIME_HEAP_HEAPMAP_H

#include <link.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

/* Each linked object publishes its pointer to the map in an ELF note. Unlike a symbol, a note
 * survives version scripts and RTLD_LOCAL. Change the type whenever the layout changes. */
#define TORNADO_HEAP_NOTE_NAME "Tornado"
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

static inline struct HeapMap *heapMapInNotes(uintptr_t note, uintptr_t end) {
  while (note + sizeof(ElfW(Nhdr)) <= end) {
    const ElfW(Nhdr) *header = (const ElfW(Nhdr) *)note;
    uintptr_t name = note + sizeof *header;
    uintptr_t payload = name + ((header->n_namesz + 3UL) & ~3UL);
    note = payload + ((header->n_descsz + 3UL) & ~3UL);
    if (note <= end && header->n_type == TORNADO_HEAP_NOTE_TYPE &&
        header->n_namesz == sizeof TORNADO_HEAP_NOTE_NAME &&
        memcmp((const void *)name, TORNADO_HEAP_NOTE_NAME, header->n_namesz) == 0)
      return __atomic_load_n((struct HeapMap **)(payload + *(const int32_t *)payload),
                             __ATOMIC_ACQUIRE);
  }
  return NULL;
}

static inline int heapSearchObject(struct dl_phdr_info *object, size_t size, void *result) {
  (void)size;
  for (unsigned i = 0; i < object->dlpi_phnum; i++) {
    const ElfW(Phdr) *segment = &object->dlpi_phdr[i];
    if (segment->p_type != PT_NOTE)
      continue;
    uintptr_t begin = object->dlpi_addr + segment->p_vaddr;
    struct HeapMap *map = heapMapInNotes(begin, begin + segment->p_memsz);
    if (map) {
      *(struct HeapMap **)result = map;
      return 1;
    }
  }
  return 0;
}

/* The map that some loaded object has made, or null. */
static inline struct HeapMap *heapFindMap(void) {
  struct HeapMap *map = NULL;
  dl_iterate_phdr(heapSearchObject, (void *)&map);
  return map;
}

/* NOLINTEND(modernize-use-nullptr) */

#endif
