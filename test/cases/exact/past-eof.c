// A mapping that is longer than its file is not read past the file's end.
#include <stdio.h>
#include <sys/mman.h>
#include <unistd.h>
enum { ROOM = 1 << 16, USED = 1024 };
static char isUsed[ROOM];
int main(void) {
  FILE *file = tmpfile();
  if (ftruncate(fileno(file), USED * sizeof(int))) return 1;
  int *slots = mmap(0, ROOM * sizeof *slots, PROT_READ | PROT_WRITE, MAP_SHARED, fileno(file), 0);
  for (int i = 0; i < USED; i++) slots[i] = i, isUsed[i] = 1;
  long sum = 0;
#pragma tornado parallel
  for (int i = 0; i < ROOM; i++)
    if (isUsed[i]) sum += slots[i];
  printf("%ld\n", sum);
  return 0;
}
