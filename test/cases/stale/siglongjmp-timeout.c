// After a timeout by siglongjmp, the host has all finished results, and keeps what it stores since.
// expect: any
#include <setjmp.h>
#include <signal.h>
#include <stdio.h>
#include <unistd.h>
enum { N = 4096 };
static int a[N], b[N];
static sigjmp_buf timeout;
static void expire(int signal) { siglongjmp(timeout, 1); }
static void fill(int *to, int value) {
#pragma tornado parallel
  for (int i = 0; i < N; i++) to[i] = value;
}
static void slow(void) {
  fill(a, 1);
  sleep(60);
}
int main(void) {
  fill(b, 0);
  signal(SIGALRM, expire);
  if (!sigsetjmp(timeout, 1)) {
    alarm(1);
    slow();
  }
  printf("after the timeout: %d\n", a[7]);
  a[7] = 42;
  fill(b, 2);
  printf("after a loop over another array: %d\n", a[7]);
  return 0;
}
