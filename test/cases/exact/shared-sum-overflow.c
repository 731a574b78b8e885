// Huge terms that cancel in the loop's order do not overflow in an element that iterations share.
// expect: any
// fallback: order
#include <stdio.h>

enum { N = 1 << 16 };
static double term[N], bins[4];
static int bin[N];

int main(void) {
  for (int i = 0; i < N; i++) bin[i] = i / 2 % 4, term[i] = i % 2 ? -1e308 : 1e308;
#pragma tornado parallel
  for (int i = 0; i < N; i++) bins[bin[i]] += term[i];
  printf("%g %g\n", bins[0], bins[3]);
}
