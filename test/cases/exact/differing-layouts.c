// Only the loops that reach a type which the compilers lay out differently stay on the host, also
// when a cast is what reaches it. The host's statements around them see current data.
// expect: mixed
// fallback: compilers-differ
// min-host-runs: 2
// max-host-runs: 2
#include <stdio.h>
#include <stdlib.h>

struct odd { char bytes[3]; };
struct record { _Atomic struct odd head; char kind; int *values; };
struct small { _Atomic struct odd head; char kind; };
enum { N = 3000 };

int main(void) {
  struct small *items = calloc(N, 8);
  void *raw = items;
  struct record record = {.values = calloc(N, sizeof(int))};
  int *values = record.values;
  long sum = 0;
#pragma tornado parallel
  for (int i = 0; i < N; i++) values[i] = i % 50;
  printf("%d\n", record.values[77]);
#pragma tornado parallel
  for (int i = 0; i < N; i++) items[i].kind = (char)values[i];
#pragma tornado parallel
  for (int i = 0; i < N; i++) sum += ((struct small *)raw)[i].kind;
  printf("%d %ld\n", items[77].kind, sum);
}
