// A picture in memory.
#ifndef IMAGE_FILTER_IMAGE_H
#define IMAGE_FILTER_IMAGE_H

#include <stdbool.h>
#include <stdint.h>

typedef struct {
  int width, height;
  // Grey, grey and alpha, RGB, or RGB and alpha.
  int channels;
  // The sample that stands for full intensity.
  int max_value;
  // Row by row, with the channels of each pixel side by side.
  uint16_t *samples;
} Image;

// Allocates a black picture. A size that is empty or too large is an error about the file `path`.
Image image_create(const char *path, long width, long height, int channels, int max_value);

static inline int image_sample_count(const Image *image) {
  return image->width * image->height * image->channels;
}

// The channels other than alpha.
static inline int image_colours(const Image *image) { return image->channels < 3 ? 1 : 3; }

// Reports a problem with the file `path`, and exits.
_Noreturn void fail(const char *path, const char *problem);

#endif
