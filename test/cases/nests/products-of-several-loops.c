// Contractions run in tiles if several loops count their rows or their steps, and if a sum for each
// row stands beside them, which may be left out. Nests that only look like those keep their results.
// env: TORNADO_SET=variant=tiles TORNADO_LOG=kernels
// stderr: in tiles of
#include <stdio.h>
#include <stdlib.h>

static void forward(int batch, int length, int inputs, int outputs, const int *in,
                    const int *weights, int *out) {
#pragma tornado parallel
  for (int b = 0; b < batch; b++)
    for (int t = 0; t < length; t++)
      for (int o = 0; o < outputs; o++) {
        int sum = b - t;
        for (int i = 0; i < inputs; i++)
          sum += in[(b * length + t) * inputs + i] * weights[o * inputs + i];
        out[(b * length + t) * outputs + o] = sum;
      }
}

static void gradients(int batch, int length, int inputs, int outputs, const int *error,
                      const int *in, int *weights, int *bias) {
#pragma tornado parallel
  for (int o = 0; o < outputs; o++)
    for (int b = 0; b < batch; b++)
      for (int t = 0; t < length; t++) {
        const int e = error[(b * length + t) * outputs + o];
        if (bias)
          bias[o] += e + b;
        for (int i = 0; i < inputs; i++)
          weights[o * inputs + i] += e * in[(b * length + t) * inputs + i];
      }
}

static void with_running_bias(int rows, int inputs, int outputs, const int *error, const int *in,
                              int *weights, int *bias) {
#pragma tornado parallel
  for (int o = 0; o < outputs; o++)
    for (int r = 0; r < rows; r++) {
      const int e = error[r * outputs + o];
      bias[o] += e;
      for (int i = 0; i < inputs; i++)
        weights[o * inputs + i] += e * in[r * inputs + i] + bias[o] % 3;
    }
}

static void halving_each_batch(int batch, int length, int inputs, int outputs, const int *error,
                               const int *in, int *weights) {
#pragma tornado parallel
  for (int o = 0; o < outputs; o++)
    for (int i = 0; i < inputs; i++) {
      int sum = 0, plain = 0;
      for (int b = 0; b < batch; b++) {
        sum /= 2;
        for (int t = 0; t < length; t++) {
          sum += error[(b * length + t) * outputs + o] * in[(b * length + t) * inputs + i];
          plain += error[(b * length + t) * outputs + o];
        }
      }
      weights[o * inputs + i] = sum + plain;
    }
}

static void in_a_variable(int batch, int length, int inputs, int outputs, const int *error,
                          const int *in, int *weights) {
#pragma tornado parallel
  for (int o = 0; o < outputs; o++)
    for (int i = 0; i < inputs; i++) {
      int sum = o;
      for (int b = 0; b < batch; b++)
        for (int t = 0; t < length; t++)
          sum += error[(t * batch + b) * outputs + o] * in[(b * length + t) * inputs + i];
      weights[o * inputs + i] = sum;
    }
}

static int *filled(int count) {
  int *values = malloc(count * sizeof(int));
  for (int i = 0; i < count; i++)
    values[i] = rand() % 7 - 3;
  return values;
}

static void show(int count, const int *values) {
  unsigned digest = 0;
  for (int i = 0; i < count; i++)
    digest = digest * 31 + values[i];
  printf("%u\n", digest);
}

int main(int argc, char **argv) {
  (void)argv;
  const int batch = 2 + argc, length = 6 + argc, inputs = 66 + argc, outputs = 8 + argc;
  const int rows = batch * length;
  int *in = filled(rows * inputs), *out = filled(rows * outputs);
  int *weights = filled(outputs * inputs), *bias = filled(outputs);
  forward(batch, length, inputs, outputs, in, weights, out);
  show(rows * outputs, out);
  gradients(batch, length, inputs, outputs, out, in, weights, bias);
  gradients(batch, length, inputs, outputs, out, in, weights, NULL);
  show(outputs * inputs, weights);
  show(outputs, bias);
  with_running_bias(rows, inputs, outputs, out, in, weights, bias);
  show(outputs * inputs, weights);
  halving_each_batch(batch, length, inputs, outputs, out, in, weights);
  show(outputs * inputs, weights);
  in_a_variable(batch, length, inputs, outputs, out, in, weights);
  show(outputs * inputs, weights);
}
