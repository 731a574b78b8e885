// An element that an inner loop's test reads is written after that loop.
#include <stdio.h>

int main(void) {
  static int lengths[60], rows[60][8];
  for (int i = 0; i < 60; i++) lengths[i] = i % 7;

#pragma tornado parallel
  for (int i = 0; i < 60; i++) {
    for (int k = 0; k < lengths[i]; k++) rows[i][k] = i + k + 1;
    lengths[i] = -i;
  }

#pragma tornado parallel
  for (int i = 0; i < 60; i++) {
    int k = 0;
    while (rows[i][k]) k++;
    rows[i][k] = lengths[i];
  }

  for (int i = 0; i < 60; i++) {
    for (int k = 0; k < 8; k++) printf("%d ", rows[i][k]);
    printf("| %d\n", lengths[i]);
  }
}
