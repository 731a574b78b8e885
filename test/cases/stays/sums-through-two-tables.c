// The host's loops over rows behind two tables bring back only those rows, and see them current.
// A large table of rows that are only read stays on the device meanwhile.
// env: TORNADO_WATCH_PAGES=0
// max-bytes-to-device: 1500000
#include <stdio.h>
#include <stdlib.h>

enum { POINTS = 20000, WIDTH = 9, SETS = 20, KINDS = 6 };

static void gather(float **points, float **sums, int round) {
#pragma tornado parallel
  for (int i = 0; i < POINTS; i++)
    for (int j = 0; j < WIDTH; j++)
      sums[((int)points[i][0] + round) % KINDS][j] += points[i][j];
}

int main(void) {
  float **points = malloc(POINTS * sizeof *points), ***sums = malloc(SETS * sizeof *sums);
  points[0] = malloc(POINTS * WIDTH * sizeof(float));
  for (int i = 0; i < POINTS; i++) {
    points[i] = points[0] + i * WIDTH;
    for (int j = 0; j < WIDTH; j++)
      points[i][j] = (i * 7 + j * j) % 13;
  }
  for (int set = 0; set < SETS; set++) {
    sums[set] = malloc(KINDS * sizeof(float *));
    for (int kind = 0; kind < KINDS; kind++)
      sums[set][kind] = calloc(WIDTH, sizeof(float));
  }
  for (int round = 0; round < 12; round++) {
    gather(points, sums[round % 3], round);
    double total = 0;
    for (int set = 0; set < SETS; set++)
      for (int kind = 0; kind < KINDS; kind++)
        for (int j = 0; j < WIDTH; j++) {
          total += (kind + j + 1) * (double)sums[set][kind][j];
          sums[set][kind][j] = j;
        }
    printf("%.0f\n", total);
  }
}
