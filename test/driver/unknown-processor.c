// Clang does not know this processor, but gets its features.
//
// REQUIRES: x86-64
// RUN: tornado-gcc -march=nano-x2 --tornado-strict %s -o %t && %{offloads} %t
int a[1000];

int main(void) {
#pragma tornado parallel
  for (int i = 0; i < 1000; i++)
#if defined __SSSE3__ && !defined __AVX__
    a[i] = i;
#else
    a[i] = 0;
#endif
  return a[999] != 999;
}
