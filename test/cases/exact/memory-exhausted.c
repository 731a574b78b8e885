// A program that has taken all the memory that its limit allows can still run its loops.
// expect: any
#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>

enum { N = 4096 };
static int a[N];
static void *volatile kept;

static void fill(void) {
#pragma tornado parallel
  for (int i = 0; i < N; i++)
    a[i] = 3 * i;
}

int main(void) {
  puts("filling");
  struct rlimit limit;
  getrlimit(RLIMIT_AS, &limit);
  setrlimit(RLIMIT_AS, &(struct rlimit){64 << 20, limit.rlim_max});
  for (size_t size = 1 << 20; size; size = size > 1024 ? size / 2 : size - 8)
    while ((kept = malloc(size))) {
    }
  fill();
  setrlimit(RLIMIT_AS, &limit);
  printf("%d\n", a[7]);
}
