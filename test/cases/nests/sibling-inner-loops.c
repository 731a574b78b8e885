// Eight long channels, each with three phases and a sum between them: the phases' loops are the parallelism.
// min-work-items: 2048
#include <stdio.h>

enum { CHANNELS = 8, N = 4000 };
static long in[CHANNELS][N], slope[CHANNELS][N], out[CHANNELS][N], total[CHANNELS];

int main(void) {
  for (int c = 0; c < CHANNELS; c++)
    for (int i = 0; i < N; i++) in[c][i] = (i * (c + 3)) % 101;
#pragma tornado parallel
  for (int c = 0; c < CHANNELS; c++) {
    for (int i = 1; i < N; i++) slope[c][i] = in[c][i] - in[c][i - 1];
    long sum = 0;
    for (int i = 0; i < N; i++) sum += slope[c][i] * slope[c][i];
    total[c] = sum;
    for (int i = 0; i < N; i++) out[c][i] = slope[c][N - 1 - i] + sum % 1000;
  }
  unsigned long hash = 0;
  for (int c = 0; c < CHANNELS; c++)
    for (int i = 0; i < N; i++) hash = hash * 31 + out[c][i] + total[c];
  printf("%lu\n", hash);
}
