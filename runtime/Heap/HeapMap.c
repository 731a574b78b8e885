#include "Heap/Tracking.h"

#include "Heap/NoLoops.h"

#include <errno.h>
#include <sys/mman.h>
#include <sys/syscall.h>

__attribute__((used)) struct HeapMap *tornadoHeapMap;

TORNADO_PUBLISH(tornadoHeapMap, TORNADO_HEAP_NOTE_TYPE);

/* This code is linked into the program, and the runtime takes a program that imports `mmap` for
 * one that shares memory with files. So it calls the kernel itself, where it knows how. */
static void *mapZeros(size_t bytes) {
  const long protection = PROT_READ | PROT_WRITE,
             flags = MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE;
#ifdef __x86_64__
  long result = SYS_mmap;
  __asm__ volatile("mov %4, %%r10; mov $-1, %%r8; xor %%r9d, %%r9d; syscall"
                   : "+a"(result)
                   : "D"(0L), "S"(bytes), "d"(protection), "r"(flags)
                   : "rcx", "r8", "r9", "r10", "r11", "cc", "memory");
  return result < 0 ? NULL : (void *)result;
#elif defined(__aarch64__)
  register long result __asm__("x0") = 0;
  __asm__ volatile("mov x1, %1; mov x2, %2; mov x3, %3; mov x4, -1; mov x5, 0; mov x8, %4; svc 0"
                   : "+r"(result)
                   : "r"(bytes), "r"(protection), "r"(flags), "i"(SYS_mmap)
                   : "x1", "x2", "x3", "x4", "x5", "x8", "memory");
  return result < 0 ? NULL : (void *)result;
#else
  void *pages = mmap(NULL, bytes, (int)protection, (int)flags, -1, 0);
  return pages == MAP_FAILED ? NULL : pages;
#endif
}

/* Nodes are never freed. Without memory for one, blocks just go untracked. */
static __attribute__((noinline)) void *createNode(void **slot, size_t bytes) {
  int savedErrno = errno;
  void *existing = NULL;
  void *node = mapZeros(bytes);
  if (node &&
      !__atomic_compare_exchange_n(slot, &existing, node, 0, __ATOMIC_ACQ_REL, __ATOMIC_ACQUIRE)) {
    munmap(node, bytes);
    node = existing;
  }
  errno = savedErrno;
  return node;
}

static void *nodeIn(void **slot, size_t bytes) {
  void *node = __atomic_load_n(slot, __ATOMIC_ACQUIRE);
  return node ? node : createNode(slot, bytes);
}

/* All objects share one map, because one may free what another allocated. The loader runs
 * constructors one at a time, so no two make it at once. */
__attribute__((constructor(101))) static void joinMap(void) {
  void *map = heapFindMap();
  __atomic_store_n(&tornadoHeapMap, nodeIn(&map, sizeof(struct HeapMap)), __ATOMIC_RELEASE);
  tornadoStandInForRuntime();
}

static void raiseLargestSize(struct HeapMap *map, size_t size) {
  size_t largest = __atomic_load_n(&map->largestSize, __ATOMIC_RELAXED);
  while (largest < size && !__atomic_compare_exchange_n(&map->largestSize, &largest, size, 1,
                                                        __ATOMIC_RELAXED, __ATOMIC_RELAXED)) {
  }
}

void *tornadoNoteBlock(void *block, size_t size) {
  struct HeapMap *map = tornadoHeapMap;
  uintptr_t address = (uintptr_t)block;
  if (!block || !map)
    return block;
  struct HeapBranch *branch = nodeIn(&map->branches[heapBranchIndex(address)], sizeof *branch);
  if (!branch)
    return block;
  struct HeapLeaf *leaf = nodeIn(&branch->leaves[heapLeafIndex(address)], sizeof *leaf);
  if (!leaf)
    return block;

  unsigned char *ending = &map->endings[heapEndingIndex(address)];
  if (!__atomic_load_n(ending, __ATOMIC_RELAXED))
    __atomic_store_n(ending, 1, __ATOMIC_RELAXED);
  uint64_t entry = (uint64_t)size << HeapGranuleBits | address % HeapGranuleBytes;
  __atomic_store_n(&leaf->entries[heapEntryIndex(address)], entry, __ATOMIC_RELAXED);
  if (size >= HeapSpanBytes) {
    __atomic_store_n(&leaf->largeStarts[heapSpanIndex(address)], address, __ATOMIC_RELAXED);
    raiseLargestSize(map, size);
  }
  return block;
}
