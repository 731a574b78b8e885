// The marked loops. Each treats a row as one run of samples, so that neighbouring iterations touch
// neighbouring memory, which is what a GPU wants. Tornado inlines the helpers into the kernels.
#include "filters.h"

#include <math.h>
#include <stdlib.h>

static int clamp(int value, int low, int high) {
  return value < low ? low : value > high ? high : value;
}

// Sample `s` of row `y`, from the pixel that is (dx, dy) away. The border repeats outwards.
static int neighbour(Image image, int y, int s, int dx, int dy) {
  const int row_length = image.width * image.channels;
  const int x = clamp(s / image.channels + dx, 0, image.width - 1);
  // The outer clamp changes no value. It shows Tornado which part of the array is read.
  const int column = clamp(x * image.channels + s % image.channels, 0, row_length - 1);
  return image.samples[clamp(y + dy, 0, image.height - 1) * row_length + column];
}

static bool is_alpha(Image image, int s) { return s % image.channels == image_colours(&image); }

// 1 4 6 4 1
static int binomial_weight(int offset) { return offset == 0 ? 6 : abs(offset) == 1 ? 4 : 1; }

static int blurred(Image in, int y, int s) {
  int sum = 0;
  for (int dy = -2; dy <= 2; dy++)
    for (int dx = -2; dx <= 2; dx++)
      sum += binomial_weight(dx) * binomial_weight(dy) * neighbour(in, y, s, dx, dy);
  return (sum + 128) / 256;
}

static int sharpened(Image in, int y, int s) {
  const int around = neighbour(in, y, s, -1, 0) + neighbour(in, y, s, 1, 0) +
                     neighbour(in, y, s, 0, -1) + neighbour(in, y, s, 0, 1);
  return clamp(5 * neighbour(in, y, s, 0, 0) - around, 0, in.max_value);
}

static int edge_strength(Image in, int y, int s) {
  int across = 0, down = 0;
  for (int d = -1; d <= 1; d++) {
    const int weight = d == 0 ? 2 : 1;
    across += weight * (neighbour(in, y, s, 1, d) - neighbour(in, y, s, -1, d));
    down += weight * (neighbour(in, y, s, d, 1) - neighbour(in, y, s, d, -1));
  }
  // A step from black to white gives full intensity.
  return clamp((int)sqrt((double)across * across + (double)down * down) / 4, 0, in.max_value);
}

void filter_blur(const Image *source, Image *result) {
  const Image in = *source;
  const int row_length = in.width * in.channels;
  uint16_t *out = result->samples;
#pragma tornado parallel collapse(2)
  for (int y = 0; y < in.height; y++)
    for (int s = 0; s < row_length; s++)
      out[y * row_length + s] =
          is_alpha(in, s) ? in.samples[y * row_length + s] : blurred(in, y, s);
}

void filter_sharpen(const Image *source, Image *result) {
  const Image in = *source;
  const int row_length = in.width * in.channels;
  uint16_t *out = result->samples;
#pragma tornado parallel collapse(2)
  for (int y = 0; y < in.height; y++)
    for (int s = 0; s < row_length; s++)
      out[y * row_length + s] =
          is_alpha(in, s) ? in.samples[y * row_length + s] : sharpened(in, y, s);
}

void filter_edges(const Image *source, Image *result) {
  const Image in = *source;
  const int row_length = in.width * in.channels;
  uint16_t *out = result->samples;
#pragma tornado parallel collapse(2)
  for (int y = 0; y < in.height; y++)
    for (int s = 0; s < row_length; s++)
      out[y * row_length + s] =
          is_alpha(in, s) ? in.samples[y * row_length + s] : edge_strength(in, y, s);
}
