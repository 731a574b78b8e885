// C11's atomic objects count every iteration, and each iteration has its own block from alloca.
// min-device-runs: 2
#include <alloca.h>
#include <stdatomic.h>
#include <stdio.h>

static atomic_int multiples, mixed, largest, marks[5000];
static _Atomic unsigned seen[8];
static int sums[5000];

int main(int argc, char **argv) {
#pragma tornado parallel
  for (int i = 0; i < 5000; i++) {
    if (i % 7 == 0)
      atomic_fetch_add_explicit(&multiples, 1, memory_order_relaxed);
    seen[i % 8] |= 1U << i % 29;
    atomic_fetch_xor(&mixed, i);
    atomic_store(&marks[i], i + 1);
    sums[i] = atomic_exchange_explicit(&marks[i], 3, memory_order_relaxed);
    int old = atomic_load_explicit(&largest, memory_order_relaxed), own = i * 37 % 4001;
    while (old < own && !atomic_compare_exchange_weak(&largest, &old, own)) {
    }
  }
  printf("%d %x %x\n", multiples, seen[0], seen[5]);
  printf("%d %d %d %d\n", mixed, largest, atomic_load(&marks[9]), sums[9]);

  int length = 9 + argc;
#pragma tornado parallel
  for (int i = 0; i < 5000; i++) {
    int *row = alloca(length * sizeof *row);
    for (int k = 0; k < length; k++)
      row[k] = i ^ k;
    sums[i] = row[i % length] + row[(i + 3) % length];
  }
  printf("%d %d\n", sums[17], sums[4999]);
}
