#include "image.h"

#include <stdio.h>
#include <stdlib.h>

// Keeps every subscript within an int, and a forged header from taking all memory.
enum { MAX_SAMPLES = 1 << 29 };

Image image_create(const char *path, long width, long height, int channels, int max_value) {
  if (width < 1 || height < 1)
    fail(path, "the picture is empty");
  if (width > MAX_SAMPLES / channels / height)
    fail(path, "the picture is too large: the limit is 2^29 samples");
  Image image = {(int)width, (int)height, channels, max_value, NULL};
  image.samples = calloc(image_sample_count(&image), sizeof *image.samples);
  if (!image.samples)
    fail(path, "there is not enough memory for the picture");
  return image;
}

void fail(const char *path, const char *problem) {
  fprintf(stderr, "image-filter: error: %s: %s\n", path, problem);
  exit(EXIT_FAILURE);
}
