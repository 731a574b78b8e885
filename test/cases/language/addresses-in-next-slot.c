// An address that one step stores in the next slot is what the next step finds in its own.
#include <stdio.h>

enum { N = 60, SLOTS = 40 };

int main(int argc, char **argv) {
  static int sums[N];
  const int steps = 29 + argc;
#pragma tornado parallel
  for (int i = 0; i < N; i++) {
    int first[SLOTS] = {0}, later[SLOTS] = {0}, *slots[SLOTS], **slot = slots;
    *slot = first;
    for (int step = 0; step < steps; step++, slot++) {
      slot[0][step] += i + step;
      slot[1] = later + i % 3;
    }
    for (int k = 0; k < SLOTS; k++)
      sums[i] += first[k] + 2 * k * later[k];
  }
  for (int i = 0; i < N; i++)
    printf("%d\n", sums[i]);
}
