// Data stays on the device through a table of functions, of which some have loops.
// tornado-flags: --tornado-whole-program
// max-bytes-to-device: 50000
// max-bytes-to-host: 50000
#include <stdio.h>
#include <stdlib.h>

enum { N = 10000 };
static int total;

static void step(int *field, int n) {
#pragma tornado parallel
  for (int i = 0; i < n; i++)
    field[i] = (field[i] * 3 + i) % 1009;
}

static void count(int *field, int n) { total += field ? n : 0; }
void (*stages[])(int *, int) = {step, count};

int main(void) {
  int *field = calloc(N, sizeof *field);
  for (int round = 0; round < 40; round++)
    stages[round % 2](field, N);
  printf("%d %d\n", field[N - 1], total);
}
