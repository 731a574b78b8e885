// Results in a MAP_SHARED file survive a later failed assertion.
// expect: any
#include <assert.h>
#include <stdio.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>
enum { N = 4096 };
static void job(int *state, int failAt) {
  for (int step = 0; step < 100; step++) {
    assert(step != failAt);
#pragma tornado parallel
    for (int i = 0; i < N; i++) state[i] += 1;
  }
}
int main(void) {
  FILE *file = tmpfile();
  if (ftruncate(fileno(file), N * sizeof(int))) return 1;
  int *state = mmap(0, N * sizeof *state, PROT_READ | PROT_WRITE, MAP_SHARED, fileno(file), 0);
  if (fork() == 0) {
    setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
    job(state, 90);
    _exit(0);
  }
  wait(0);
  printf("steps kept in the file: %d\n", state[7]);
  return 0;
}
