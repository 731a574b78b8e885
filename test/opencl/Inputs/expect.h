#include <stdio.h>
#include <stdlib.h>

#define EXPECT(condition) ((condition) ? (void)0 : failAt(__LINE__))

static void failAt(int line) {
  fprintf(stderr, "wrong result at line %d\n", line);
  abort();
}
