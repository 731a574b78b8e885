// A few long rows whose lengths come from a table that the loop only reads: the inner loop is spread.
// min-work-items: 500
#include <stdio.h>
enum { B = 4, N = 30000 };
static int a[B][N], len[B] = {30000, 20000, 25000, 29999};
int main(void) {
#pragma tornado parallel
  for (int b = 0; b < B; b++)
    for (int i = 0; i < len[b]; i++) a[b][i] += i;
  printf("%d\n", a[3][777]);
}
