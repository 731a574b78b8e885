// A program's own malloc may have loops while it holds its lock.
// expect: any
// flags: -pthread -fno-builtin
// tornado-flags: --tornado-auto
#include <pthread.h>
#include <stdio.h>

static _Alignas(16) char arena[1 << 24];
static size_t used;
static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;

void *malloc(size_t size) {
  pthread_mutex_lock(&lock);
  char *block = arena + used;
  used += (size + 15) / 16 * 16;
  for (size_t i = 0; i < size; i++)
    block[i] = 0x5a;
  pthread_mutex_unlock(&lock);
  return block;
}

void free(void *block) { (void)block; }

void *calloc(size_t count, size_t size) {
  char *block = malloc(count * size);
  for (size_t i = 0; i < count * size; i++)
    block[i] = 0;
  return block;
}

void *realloc(void *old, size_t size) {
  char *block = malloc(size);
  for (size_t i = 0; old && i < size; i++)
    block[i] = ((char *)old)[i];
  return block;
}

int main(void) {
  char *volatile bytes = malloc(100000);
  printf("%d\n", bytes[7]);
}
