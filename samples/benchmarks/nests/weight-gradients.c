// The gradients of a dense layer's weights and biases. The parallel loop over the inputs lies under
// two loops that accumulate. SIZE is the number of inputs and the length of each of four sequences,
// and there are four times as many outputs.
#include "../program.h"

enum { BATCH = 4 };

static void gradients(int batch, int length, int inputs, int outputs, const float *error,
                      const float *input, float *weights, float *bias) {
#pragma tornado parallel
  for (int o = 0; o < outputs; o++) {
    bias[o] = 0;
    for (int i = 0; i < inputs; i++)
      weights[o * inputs + i] = 0;
    for (int b = 0; b < batch; b++)
      for (int t = 0; t < length; t++) {
        const float *row = input + (b * length + t) * inputs;
        const float e = error[(b * length + t) * outputs + o];
        bias[o] += e;
        for (int i = 0; i < inputs; i++)
          weights[o * inputs + i] += e * row[i];
      }
  }
}

int main(int argc, char **argv) {
  Benchmark benchmark = benchmark_start(argc, argv, 1024, 4096);
  const int n = benchmark.size, outputs = 4 * n, tokens = BATCH * n, cells = outputs * n;
  float *error = random_floats((size_t)tokens * outputs, 1, 0, 1);
  float *input = random_floats((size_t)tokens * n, 2, 0, 1);
  float *weights = unwritten_floats(cells), *bias = unwritten_floats(outputs);

  REPEAT(&benchmark, gradients, BATCH, n, n, outputs, error, input, weights, bias);

  bool correct = true;
  for (int s = 0; s < SAMPLES; s++) {
    const int at = sample_at(s, cells), o = at / n, i = at % n;
    double errors = 0, products = 0;
    for (int t = 0; t < tokens; t++) {
      errors += error[t * outputs + o];
      products += error[t * outputs + o] * input[t * n + i];
    }
    correct &= is_close_float(bias[o], errors) && is_close_float(weights[at], products);
  }
  const double checksum = checksum_of_floats(weights, cells) + checksum_of_floats(bias, outputs);
  return benchmark_finish(&benchmark, checksum, correct);
}
