// The marked loop has 48 outputs. The parallel loop over inputs lies under two loops that accumulate.
// min-work-items: 1024
#include <stdio.h>
#include <stdlib.h>

static void gradients(float *weights, float *bias, const float *error, const float *input, int batch, int length,
                      int inputs, int outputs) {
#pragma tornado parallel
  for (int o = 0; o < outputs; o++)
    for (int b = 0; b < batch; b++)
      for (int t = 0; t < length; t++) {
        const float *row = input + (b * length + t) * inputs;
        float e = error[(b * length + t) * outputs + o];
        if (bias) bias[o] += e;
        for (int i = 0; i < inputs; i++) weights[o * inputs + i] += e * row[i];
      }
}

int main(void) {
  enum { B = 3, T = 4, I = 300, O = 48 };
  float *weights = calloc(O * I, 4), *bias = calloc(O, 4), *error = malloc(B * T * O * 4), *input = malloc(B * T * I * 4);
  for (int i = 0; i < B * T * O; i++) error[i] = i % 5 - 2;
  for (int i = 0; i < B * T * I; i++) input[i] = i % 7;
  gradients(weights, bias, error, input, B, T, I, O);
  gradients(weights, NULL, error, input, B, T, I, O);
  double sum = 0;
  for (int i = 0; i < O * I; i++) sum += (weights[i] + bias[i % O]) * (1 + i % 11);
  printf("%.0f\n", sum);
  free(weights), free(bias), free(error), free(input);
}
