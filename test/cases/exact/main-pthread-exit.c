// A process whose main ends with pthread_exit ends too. The parent only watches it.
// expect: any
// flags: -pthread
#include <pthread.h>
#include <signal.h>
#include <stdio.h>
#include <sys/wait.h>
#include <unistd.h>
static int a[4096];
static int endsSoon(pid_t child) {
  for (int tries = 0; tries < 30; tries++, usleep(100000))
    if (waitpid(child, 0, WNOHANG) == child) return 1;
  return 0;
}
int main(void) {
  int done[2];
  if (pipe(done)) return 1;
  pid_t child = fork();
  if (child == 0) {
#pragma tornado parallel
    for (int i = 0; i < 4096; i++) a[i] = i;
    if (write(done[1], a, 1) == 1) pthread_exit(0);
  }
  if (read(done[0], a, 1) != 1) return 1;
  puts(endsSoon(child)                            ? "ended"
       : (kill(child, SIGTERM), endsSoon(child)) ? "hung until SIGTERM"
                                                 : (kill(child, SIGKILL), "hung until SIGKILL"));
  return 0;
}
