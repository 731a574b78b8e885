#include "png_file.h"

#include <errno.h>
#include <png.h>
#include <stdlib.h>
#include <string.h>

static void on_png_error(png_structp png, png_const_charp message) {
  FILE *file = png_get_io_ptr(png);
  if (file && feof(file))
    message = "the file is truncated";
  else if (file && ferror(file))
    message = strerror(errno);
  fail(png_get_error_ptr(png), message);
}

static void *require_memory(void *block, const char *path) {
  if (!block)
    fail(path, "there is not enough memory for the picture");
  return block;
}

Image read_png(FILE *file, const char *path) {
  png_structp png = require_memory(
      png_create_read_struct(PNG_LIBPNG_VER_STRING, (void *)path, on_png_error, NULL), path);
  png_infop info = require_memory(png_create_info_struct(png), path);
  png_init_io(png, file);
  png_read_info(png, info);
  png_set_expand(png);
  const int passes = png_set_interlace_handling(png);
  png_read_update_info(png, info);

  const bool is_deep = png_get_bit_depth(png, info) == 16;
  const Image image =
      image_create(path, png_get_image_width(png, info), png_get_image_height(png, info),
                   png_get_channels(png, info), is_deep ? UINT16_MAX : UINT8_MAX);
  // Each pass of an interlaced file adds to every row, so all rows are kept.
  const size_t row_bytes = png_get_rowbytes(png, info);
  png_bytep bytes = require_memory(calloc(image.height, row_bytes), path);
  for (int pass = 0; pass < passes; pass++)
    for (int y = 0; y < image.height; y++)
      png_read_row(png, bytes + y * row_bytes, NULL);
  png_read_end(png, NULL);
  png_destroy_read_struct(&png, &info, NULL);

  for (int i = 0; i < image_sample_count(&image); i++)
    image.samples[i] = is_deep ? png_get_uint_16(bytes + 2 * i) : bytes[i];
  free(bytes);
  return image;
}

void write_png(FILE *file, const char *path, const Image *image) {
  static const int type_by_channels[] = {PNG_COLOR_TYPE_GRAY, PNG_COLOR_TYPE_GRAY_ALPHA,
                                         PNG_COLOR_TYPE_RGB, PNG_COLOR_TYPE_RGB_ALPHA};
  png_structp png = require_memory(
      png_create_write_struct(PNG_LIBPNG_VER_STRING, (void *)path, on_png_error, NULL), path);
  png_infop info = require_memory(png_create_info_struct(png), path);
  png_init_io(png, file);
  const bool is_deep = image->max_value > UINT8_MAX;
  png_set_IHDR(png, info, image->width, image->height, is_deep ? 16 : 8,
               type_by_channels[image->channels - 1], PNG_INTERLACE_NONE,
               PNG_COMPRESSION_TYPE_DEFAULT, PNG_FILTER_TYPE_DEFAULT);
  png_write_info(png, info);

  // A PNM file may have any maximum value, and a PNG file only these two.
  const unsigned from = image->max_value, to = is_deep ? UINT16_MAX : UINT8_MAX;
  const int row_length = image->width * image->channels;
  png_bytep row = require_memory(malloc(png_get_rowbytes(png, info)), path);
  for (int y = 0; y < image->height; y++) {
    for (int s = 0; s < row_length; s++) {
      const unsigned sample = (image->samples[y * row_length + s] * to + from / 2) / from;
      if (is_deep)
        png_save_uint_16(row + 2 * s, sample);
      else
        row[s] = sample;
    }
    png_write_row(png, row);
  }
  free(row);
  png_write_end(png, NULL);
  png_destroy_write_struct(&png, &info);
}
