// An accumulation whose running value is used is a scan: offsets from counts, and a filter that keeps its order.
// min-work-items: 1024
#include <stdio.h>

enum { N = 30000 };
static int count[N], offset[N], kept[N];

int main(void) {
  for (int i = 0; i < N; i++) count[i] = (int)(i * 7919L % 11);
  int total = 5, size = 0;
#pragma tornado parallel
  for (int i = 0; i < N; i++) {
    offset[i] = total;
    total += count[i];
  }
#pragma tornado parallel
  for (int i = 0; i < N; i++)
    if (offset[i] % 3 == 0) kept[size++] = i;
  unsigned long hash = 0;
  for (int i = 0; i < N; i++) hash = hash * 31 + offset[i] + kept[i];
  printf("%d %d %lu\n", total, size, hash);
}
