#include "pnm_file.h"

#include <ctype.h>
#include <limits.h>

// Takes a comment as the line end that closes it.
static int next_character(FILE *file) {
  int character = getc(file);
  if (character == '#')
    while (character != '\n' && character != '\r' && character != EOF)
      character = getc(file);
  return character;
}

// Also takes the one blank after the number, where a binary file's samples begin.
static int read_number(FILE *file, const char *path) {
  int character = next_character(file);
  while (isspace(character))
    character = next_character(file);
  if (character == EOF)
    fail(path, "the file is truncated");
  int number = 0;
  for (; isdigit(character); character = next_character(file)) {
    if (number >= INT_MAX / 10)
      fail(path, "a number is too large");
    number = 10 * number + (character - '0');
  }
  if (character != EOF && !isspace(character))
    fail(path, "expected a number");
  return number;
}

static int read_binary_sample(FILE *file, const char *path, int max_value) {
  const int high = max_value > UINT8_MAX ? getc(file) : 0;
  const int low = high == EOF ? EOF : getc(file);
  if (low == EOF)
    fail(path, "the file is truncated");
  return high << 8 | low;
}

Image read_pnm(FILE *file, const char *path) {
  const int kind = getc(file) == 'P' ? getc(file) : EOF;
  if (kind != '2' && kind != '3' && kind != '5' && kind != '6')
    fail(path, "not a PNM file of kind P2, P3, P5 or P6");
  const bool is_text = kind == '2' || kind == '3';
  const int channels = kind == '3' || kind == '6' ? 3 : 1;
  const int width = read_number(file, path);
  const int height = read_number(file, path);
  const int max_value = read_number(file, path);
  if (max_value < 1 || max_value > UINT16_MAX)
    fail(path, "the maximum value must be from 1 to 65535");

  const Image image = image_create(path, width, height, channels, max_value);
  for (int i = 0; i < image_sample_count(&image); i++) {
    const int sample =
        is_text ? read_number(file, path) : read_binary_sample(file, path, max_value);
    if (sample > max_value)
      fail(path, "a sample exceeds the maximum value");
    image.samples[i] = sample;
  }
  return image;
}

void write_pnm(FILE *file, const Image *image) {
  const int colours = image_colours(image);
  fprintf(file, "P%d\n%d %d\n%d\n", colours == 1 ? 5 : 6, image->width, image->height,
          image->max_value);
  for (int pixel = 0; pixel < image->width * image->height; pixel++)
    for (int colour = 0; colour < colours; colour++) {
      const int sample = image->samples[pixel * image->channels + colour];
      if (image->max_value > UINT8_MAX)
        putc(sample >> 8, file);
      putc(sample & UINT8_MAX, file);
    }
}
