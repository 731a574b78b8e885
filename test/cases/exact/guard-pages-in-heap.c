// Pages that are protected within a heap block or a static array are never read, even if an earlier
// launch could read them. Read-only pages between written rows are never written.
// expect: mixed
// fallback: unproved, unreadable-memory
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>

enum { PAGE = 1024, ROWS = 16, USED = 3 * PAGE, PITCH = USED + PAGE, N = ROWS * PITCH };
static _Alignas(4096) int fixed[N];
static char is_used[N];

static void protect_gaps(int *pool, int access) {
  for (int row = 0; row < ROWS; row++)
    mprotect(pool + row * PITCH + USED, PAGE * sizeof *pool, access);
}

static long visit(int *pool, int *out) {
#pragma tornado parallel
  for (int row = 0; row < ROWS; row++)
    for (int i = 0; i < USED; i++)
      pool[row * PITCH + i] += row + i % 5;
#pragma tornado parallel
  for (int i = 0; i < N; i++)
    if (is_used[i])
      pool[i] += 1;
#pragma tornado parallel
  for (int i = 0; i < N; i++)
    if (is_used[i])
      out[i] = fixed[pool[i] % USED];
  return pool[5 * PITCH + 3] + out[7 * PITCH + 1];
}

int main(void) {
  int *heap = aligned_alloc(4096, N * sizeof *heap), *out = calloc(N, sizeof *out);
  for (int i = 0; i < N; i++) {
    is_used[i] = i % PITCH < USED;
    heap[i] = fixed[i] = i % 9;
  }
  const int accesses[] = {PROT_READ, PROT_NONE, PROT_READ | PROT_WRITE};
  for (int turn = 0; turn < 3; turn++) {
    protect_gaps(heap, accesses[turn]);
    printf("%ld\n", visit(heap, out));
    protect_gaps(fixed, accesses[turn]);
    printf("%ld\n", visit(fixed, out));
  }
  free(heap);
  free(out);
}
