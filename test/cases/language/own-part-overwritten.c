// An iteration may write an element of its own part several times, with different values, although
// only the kernel's check can tell that the parts are apart.
#include <stdio.h>
#include <string.h>

enum { N = 20, WIDTH = 4 };

int main(void) {
  static int rows[N * WIDTH], last[N];
  static char names[N][32];
#pragma tornado parallel
  for (int i = 0; i < N; i++) {
    int own[WIDTH] = {1, 2, 3, i}, *from = own, *to = rows + i * WIDTH;
    for (int turn = 0; turn < i % 5; turn++) {
      for (int k = 0; k < WIDTH; k++)
        to[k] = from[WIDTH - 1 - k] + turn;
      int *swapped = from;
      from = to, to = swapped;
    }
    last[i] = own[1];
  }
  printf("%d\n", last[N - 1]);
#pragma tornado parallel
  for (int i = 0; i < N; i++) {
    strcpy(names[i], i % 2 ? "odd" : "even");
    strcat(names[i], " one");
  }
  for (int i = 0; i < N; i++)
    printf("%d %d %s\n", rows[i * WIDTH + 1], last[i], names[i]);
}
