// A line in a log file at each step moves nothing. The array comes back once, at the end.
// max-bytes-to-host: 40004
#include <stdio.h>

static float values[10000];

int main(void) {
  FILE *log = fopen("/dev/null", "w");
  for (int step = 0; step < 10; step++) {
#pragma tornado parallel
    for (int i = 0; i < 10000; i++)
      values[i] += i;
    fprintf(log, "step %d\n", step);
  }
  printf("%g\n", values[3]);
}
