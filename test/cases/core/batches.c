// A device with its own memory has to run this in batches: with halos, a sum, a tie and bins.
// env: TORNADO_SET=memory_limit=8KiB
#include <stdio.h>

enum { N = 5000, BINS = 16 };
static int now[N], next[N], counts[BINS];

int main(void) {
  for (int i = 0; i < N; i++)
    now[i] = (i + 1500) * 37 % 1009;
  int least = 1 << 30, at = -1;
  long sum = 0;
#pragma tornado parallel
  for (int i = 1; i < N - 1; i++) {
    int value = next[i] = now[i - 1] + 2 * now[i + 1];
    sum += value;
    counts[value & (BINS - 1)] += 1;
    if (value < least) {
      least = value;
      at = i;
    }
  }
  unsigned digest = 0;
  for (int i = 0; i < N; i++)
    digest = digest * 31 + next[i] + counts[i % BINS];
  printf("%ld, %d at %d, %u\n", sum, least, at, digest);
  return 0;
}
