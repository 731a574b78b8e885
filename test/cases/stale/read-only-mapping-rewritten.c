// A loop sees what has been written to the file behind a read-only shared mapping.
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <unistd.h>

enum { N = 4096 };

static void add(int *sums, const int *table) {
#pragma tornado parallel
  for (int i = 0; i < N; i++)
    sums[i] += table[i];
}

int main(void) {
  char name[] = "/tmp/mappingXXXXXX";
  int file = mkstemp(name), *sums = calloc(N, sizeof *sums);
  if (file < 0 || unlink(name) || ftruncate(file, N * sizeof(int)))
    return 1;
  const int *table = mmap(0, N * sizeof(int), PROT_READ, MAP_SHARED, file, 0);
  for (int round = 1; round <= 5; round++) {
    add(sums, table);
    if (pwrite(file, &round, sizeof round, round * sizeof round) < 0)
      return 1;
  }
  printf("%d %d %d\n", sums[1], sums[2], sums[4]);
}
