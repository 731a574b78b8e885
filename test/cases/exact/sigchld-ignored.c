// A driver can link a new kernel in a program that ignores SIGCHLD.
// env: TORNADO_CACHE_DIR=cold POCL_KERNEL_CACHE=0
#include <signal.h>
#include <stdio.h>
static int a[4096];
int main(void) {
  signal(SIGCHLD, SIG_IGN);
#pragma tornado parallel
  for (int i = 0; i < 4096; i++) a[i] = 37 * i;
  printf("%d\n", a[7]);
  return 0;
}
