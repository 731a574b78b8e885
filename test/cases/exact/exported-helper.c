// Under -fPIC, a loop that calls an exported function is offloaded while nothing replaces that.
// Attributes and pragmas that change no result do not keep it on the host either.
// flags: -fPIC --short-enums
#pragma GCC optimize("O3,unroll-loops")
#pragma float_control(precise, on, push)
#include <stdio.h>

enum colour { RED, GREEN, BLUE };
static enum colour colours[4096];

__attribute__((noipa, optimize("no-tree-vectorize"))) int gain(int x) { return 3 * x; }

#pragma GCC push_options
#pragma GCC optimize("wrapv")
int wraps(int x) { return x + 1 < x; }
#pragma GCC pop_options

int main(void) {
  static int a[4096];
#pragma tornado parallel
  for (int i = 0; i < 4096; i++) a[i] = gain(i), colours[i] = (enum colour)(i % 3);
  printf("%d %d %d\n", a[7], colours[8], wraps(1));
}
