// A transformer's attention for one new token of each sequence. A head scores the earlier
// positions, normalises the scores, and mixes the values. SIZE is the number of positions, and
// there is a sequence for every 256 of them.
#include "../program.h"

#include <math.h>

enum { HEADS = 32, WIDTH = 64, ROW = HEADS * WIDTH, MAX_LENGTH = 4096 };

static void normalise(int n, float *score) {
  float largest = score[0], sum = 0;
  for (int t = 1; t < n; t++)
    largest = score[t] > largest ? score[t] : largest;
  for (int t = 0; t < n; t++) {
    score[t] = expf(score[t] - largest);
    sum += score[t];
  }
  for (int t = 0; t < n; t++)
    score[t] /= sum;
}

static void attend(int sequences, int n, const float *queries, const float *keys,
                   const float *values, float *mixed) {
#pragma tornado parallel
  for (int s = 0; s < sequences; s++)
    for (int h = 0; h < HEADS; h++) {
      const int head = s * ROW + h * WIDTH, first = s * n * ROW + h * WIDTH;
      float score[MAX_LENGTH];
      for (int t = 0; t < n; t++) {
        float dot = 0;
        for (int i = 0; i < WIDTH; i++)
          dot += queries[head + i] * keys[first + t * ROW + i];
        score[t] = dot / sqrtf(WIDTH);
      }
      normalise(n, score);
      for (int i = 0; i < WIDTH; i++)
        mixed[head + i] = 0;
      for (int t = 0; t < n; t++)
        for (int i = 0; i < WIDTH; i++)
          mixed[head + i] += score[t] * values[first + t * ROW + i];
    }
}

static double mixture(int n, const float *query, const float *keys, const float *values) {
  double weights = 0, sum = 0;
  for (int t = 0; t < n; t++) {
    double dot = 0;
    for (int i = 0; i < WIDTH; i++)
      dot += query[i] * keys[t * ROW + i];
    const double weight = exp(dot / sqrt(WIDTH));
    weights += weight;
    sum += weight * values[t * ROW];
  }
  return sum / weights;
}

int main(int argc, char **argv) {
  Benchmark benchmark = benchmark_start(argc, argv, MAX_LENGTH, MAX_LENGTH);
  const int n = benchmark.size, sequences = (n + 255) / 256, outputs = sequences * ROW;
  float *queries = random_floats(outputs, 1, -6, 6), *mixed = unwritten_floats(outputs);
  float *keys = random_floats((size_t)n * outputs, 2, -1, 1);
  float *values = random_floats((size_t)n * outputs, 3, 0, 1);

  REPEAT(&benchmark, attend, sequences, n, queries, keys, values, mixed);

  bool correct = true;
  for (int s = 0; s < SAMPLES; s++) {
    const int at = sample_at(s, outputs), i = at % WIDTH, first = at / ROW * n * ROW + at % ROW;
    correct &=
        is_close_float(mixed[at], mixture(n, &queries[at - i], &keys[first - i], &values[first]));
  }
  return benchmark_finish(&benchmark, checksum_of_floats(mixed, outputs), correct);
}
