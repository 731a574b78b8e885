// A MAP_SHARED file, and fread or fwrite on the same file, see each other's writes.
#include <stdio.h>
#include <sys/mman.h>
#include <unistd.h>
enum { N = 4096 };
int main(void) {
  FILE *file = tmpfile();
  setvbuf(file, 0, _IONBF, 0);
  if (ftruncate(fileno(file), N * sizeof(int))) return 1;
  int *map = mmap(0, N * sizeof *map, PROT_READ | PROT_WRITE, MAP_SHARED, fileno(file), 0), value = -1;
#pragma tornado parallel
  for (int i = 0; i < N; i++) map[i] = i + 100;
  if (fread(&value, sizeof value, 1, file) != 1) return 1;
  printf("fread gives %d\n", value);
  value = 5;
  fwrite(&value, sizeof value, 1, file);
  fflush(file);
  printf("after fwrite the map has %d\n", map[1]);
  return 0;
}
