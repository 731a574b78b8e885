// Six heads are marked. Each scores 200 positions, normalises the scores through a helper, and mixes 64 values.
// min-work-items: 768
// tolerance: 1e-9
#include <math.h>
#include <stdio.h>
#include <string.h>

enum { HEADS = 6, WIDTH = 64, LENGTH = 200, ROW = HEADS * WIDTH };
static double query[ROW], keys[LENGTH * ROW], values[LENGTH * ROW], scores[HEADS * LENGTH], mixed[ROW];

static void normalise(double *x, int n) {
  double top = x[0], sum = 0;
  for (int i = 1; i < n; i++)
    if (x[i] > top) top = x[i];
  for (int i = 0; i < n; i++) sum += x[i] = exp(x[i] - top);
  for (int i = 0; i < n; i++) x[i] /= sum;
}

static void attend(int length) {
#pragma tornado parallel
  for (int h = 0; h < HEADS; h++) {
    double *score = scores + h * LENGTH, *out = mixed + h * WIDTH;
    for (int t = 0; t < length; t++) {
      double dot = 0;
      for (int i = 0; i < WIDTH; i++) dot += query[h * WIDTH + i] * keys[t * ROW + h * WIDTH + i];
      score[t] = dot / 8;
    }
    normalise(score, length);
    memset(out, 0, WIDTH * sizeof *out);
    for (int t = 0; t < length; t++)
      for (int i = 0; i < WIDTH; i++) out[i] += score[t] * values[t * ROW + h * WIDTH + i];
  }
}

int main(void) {
  for (int i = 0; i < ROW; i++) query[i] = i % 7 * .25 - .5;
  for (int i = 0; i < LENGTH * ROW; i++) keys[i] = i % 13 * .125, values[i] = 1 + i % 17;
  attend(LENGTH - 3);
  double sum = 0;
  for (int i = 0; i < ROW; i++) sum += mixed[i] * (1 + i % 5);
  printf("%.12e\n", sum);
}
