// A handler that writes a checkpoint on a signal saves the finished steps.
// expect: any
#include <signal.h>
#include <unistd.h>
enum { N = 4096 };
static char state[N];
static void checkpoint(int signal) { _exit(write(1, state, 8) + write(1, "\n", 1) != 9); }
static void add(int amount) {
#pragma tornado parallel
  for (int i = 0; i < N; i++) state[i] += amount;
}
int main(void) {
  add('0');
  signal(SIGALRM, checkpoint);
  alarm(2);
  for (int step = 0; step < 7; step++) add(1);
  sleep(60);
  return 1;
}
