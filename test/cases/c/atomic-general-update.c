// An atomic update that no instruction does is retried until no other iteration comes between.
// expect: device
#include <stdio.h>

enum { N = 3000 };

int main(void) {
  static unsigned seen[N];
  unsigned state = 1, sum = 0;
#pragma tornado parallel
  for (int i = 0; i < N; i++) {
    unsigned before;
#pragma tornado atomic
    {
      before = state;
      state = state * 5 + 3;
    }
    seen[i] = before;
  }
  for (int i = 0; i < N; i++)
    sum += seen[i];
  printf("%u %u\n", state, sum);
  return 0;
}
