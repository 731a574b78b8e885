// A signal handler that only sets a flag moves no data.
// max-bytes-to-device: 50000
// max-bytes-to-host: 50000
#include <signal.h>
#include <stdio.h>

enum { N = 10000 };
static int state[N];
static volatile sig_atomic_t stops;

static void onInterrupt(int signal) { stops = signal; }

static void step(int *field, int n) {
#pragma tornado parallel
  for (int i = 0; i < n; i++)
    field[i] = (field[i] * 3 + i) % 1009;
}

int main(void) {
  signal(SIGINT, onInterrupt);
  for (int round = 0; round < 30 && !stops; round++)
    step(state, N);
  printf("%d\n", state[N - 1]);
}
