// Under -fPIC, neither a kernel nor a guard stands in for a function that the program has
// replaced. The linker option has the effect of a shared library.
// expect: any
// fallback: compilers-differ
// flags: -fPIC -Wl,--allow-multiple-definition
#include <stdio.h>
void run(int *a, int n);
int gain(int x) { return 3 * x; }
void on_step(const int *a) { printf("hook sees %d\n", a[7]); }
int main(void) {
  static int a[4096];
  run(a, 4096);
  printf("result %d\n", a[7]);
  return 0;
}
