// A mapped table is sent once, although the host parses words from a large block at each step.
// max-bytes-to-device: 90000
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>

enum { N = 10000, WORDS = 100000 };

static int parsed(const char **words, int which) {
  int number = 0;
  return sscanf(words[which], "%d", &number) == 1 ? number : -1;
}

int main(void) {
  int *table = mmap(0, N * sizeof(int), PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  int *sums = calloc(N, sizeof *sums);
  const char **words = malloc(WORDS * sizeof *words);
  for (int i = 0; i < WORDS; i++)
    words[i] = i % 2 ? "3" : "4";
  for (int i = 0; i < N; i++)
    table[i] = i % 7;
  for (int round = 0; round < 30; round++) {
    int factor = parsed(words, round);
#pragma tornado parallel
    for (int i = 0; i < N; i++)
      sums[i] += factor * table[i];
  }
  printf("%d\n", sums[N - 1]);
}
