// Each of 8 planes copies a row to scratch, runs its stages there, and copies it back.
// min-work-items: 8192
#include <stdio.h>

enum { PLANES = 8, ROWS = 4, N = 256 };
static int data[PLANES][ROWS][N];

static void stage(int *to, const int *from, int half) {
  for (int group = 0; group < N / (2 * half); group++)
    for (int k = 0; k < half; k++) {
      int a = from[group * half + k], b = from[group * half + k + N / 2];
      to[2 * group * half + k] = a + b, to[2 * group * half + half + k] = a - b;
    }
}

int main(void) {
  for (int i = 0; i < PLANES * ROWS * N; i++) data[i / (ROWS * N)][i / N % ROWS][i % N] = i * 29 % 17 - 8;
#pragma tornado parallel
  for (int p = 0; p < PLANES; p++) {
    int ping[N], pong[N];
    for (int r = 0; r < ROWS; r++) {
      for (int i = 0; i < N; i++) ping[i] = data[p][r][i];
      for (int half = 1; half < N; half *= 4) {
        stage(pong, ping, half);
        stage(ping, pong, 2 * half);
      }
      for (int i = 0; i < N; i++) data[p][r][i] = ping[i];
    }
  }
  unsigned long hash = 0;
  for (int i = 0; i < PLANES * ROWS * N; i++) hash = hash * 31 + data[i / (ROWS * N)][i / N % ROWS][i % N];
  printf("%lu\n", hash);
}
