// Shared memory that is handed to another process with stdio on a pipe is current in both
// directions.
#include <stdio.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>
enum { N = 4096 };
int main(void) {
  int *in = mmap(0, 2 * N * sizeof *in, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0), *out = in + N;
  int ask[2], answer[2];
  if (pipe(ask) || pipe(answer)) return 1;
  if (fork() == 0) {
    char byte = 0;
    for (int round = 1; round <= 3; round++) {
      for (int i = 0; i < N; i++) in[i] = round;
      if (write(ask[1], &byte, 1) != 1 || read(answer[0], &byte, 1) != 1) _exit(1);
      dprintf(1, "round %d: the client sees %d\n", round, out[7]);
    }
    _exit(0);
  }
  FILE *requests = fdopen(ask[0], "r"), *replies = fdopen(answer[1], "w");
  for (int round = 1; round <= 3; round++) {
    fgetc(requests);
#pragma tornado parallel
    for (int i = 0; i < N; i++) out[i] = 10 * in[i];
    fputc('.', replies);
    fflush(replies);
  }
  wait(0);
  printf("the server's last result is %d\n", out[7]);
  return 0;
}
