// A row that one inner loop stores and a later one overwrites ends with the same values whether or
// not the first stores are made: also in place, and where only a part is overwritten.
// env: TORNADO_SET=variant=crews
// min-device-runs: 7
#include <math.h>
#include <stdio.h>

enum { ROWS = 8, WIDTH = 1500, CELLS = ROWS * WIDTH };
static float input[CELLS], output[CELLS];

static void show(const char *name, const float *cells) {
  double sum = 0;
  for (int cell = 0; cell < CELLS; cell++)
    sum += isnan(cells[cell]) ? 1 : cells[cell] * (cell % 7 + 1);
  printf("%s %.4g\n", name, sum);
}

static void softmax(int n, const float *in, float *out) {
#pragma tornado parallel
  for (int i = 0; i < ROWS; i++) {
    float largest = -INFINITY, sum = 0;
    for (int j = 0; j < n; j++)
      largest = in[i * WIDTH + j] > largest ? in[i * WIDTH + j] : largest;
    for (int j = 0; j < n; j++) {
      out[i * WIDTH + j] = expf(in[i * WIDTH + j] - largest);
      sum += out[i * WIDTH + j];
    }
    for (int j = 0; j < n; j++)
      out[i * WIDTH + j] /= sum;
  }
}

// In place, the last loop must find the squares in `in`.
static void mix(int n, const float *in, float *out) {
#pragma tornado parallel
  for (int i = 0; i < ROWS; i++) {
    float sum = 0;
    for (int j = 0; j < n; j++)
      sum += out[i * WIDTH + j] = in[i * WIDTH + j] * in[i * WIDTH + j];
    for (int j = 0; j < n; j++)
      out[i * WIDTH + j] = out[i * WIDTH + j] / sum + in[i * WIDTH + j];
  }
}

static void scale_some(int n, int some, const float *in, float *out) {
#pragma tornado parallel
  for (int i = 0; i < ROWS; i++) {
    float sum = 0;
    for (int j = 0; j < n; j++)
      sum += out[i * WIDTH + j] = in[i * WIDTH + j] + 5;
    for (int j = 0; j < some; j++)
      out[i * WIDTH + j] /= sum;
  }
#pragma tornado parallel
  for (int i = 0; i < ROWS; i++) {
    float sum = 0;
    for (int j = 0; j < n; j++)
      sum += input[i * WIDTH + j] = output[i * WIDTH + j] + 1;
    if (i % 2)
      for (int j = 0; j < n; j++)
        input[i * WIDTH + j] /= sum;
  }
}

int main(void) {
  for (int cell = 0; cell < CELLS; cell++)
    input[cell] = cell * 37 % 101 / 25.0f;
  softmax(WIDTH - 3, input, output);
  show("softmax", output);
  mix(WIDTH, input, output);
  show("mix", output);
  mix(WIDTH, output, output);
  show("mix in place", output);
  softmax(WIDTH, output, output);
  show("softmax in place", output);
  scale_some(WIDTH, 700, input, output);
  show("a part", output);
  show("some rows", input);
  input[5] = NAN;
  softmax(WIDTH, input, output);
  show("with a NaN", output);
}
