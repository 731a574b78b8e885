// A flag that only ever turns one way looks like a reduction by && or ||. Once it decides what
// another variable gets, the first iteration that turns it must win.
// expect: any
// fallback: dependence
#include <stdio.h>

int main(void) {
  int values[500];
  for (int i = 0; i < 500; i++) values[i] = i * 37 % 101;

  unsigned least = 9;
  int least_at = -1;
#pragma tornado parallel
  for (int i = 0; i < 500; i++) {
    unsigned value = 0;
    if (value < least) {
      least = value;
      least_at = i;
    }
  }
  printf("%u at %d\n", least, least_at);

  int found = 0, found_at = -1;
#pragma tornado parallel
  for (int i = 0; i < 500; i++)
    if (!found && values[i] > 90) {
      found = 1;
      found_at = i;
    }
  printf("%d at %d\n", found, found_at);

  int seen = 0, before = 0;
#pragma tornado parallel
  for (int i = 0; i < 500; i++) {
    before += !seen;
    seen = seen || values[i] > 90;
  }
  printf("%d after %d\n", seen, before);
}
