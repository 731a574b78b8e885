// PNG files, through libpng. A failure ends the program with a message about `path`.
#ifndef IMAGE_FILTER_PNG_FILE_H
#define IMAGE_FILTER_PNG_FILE_H

#include "image.h"

#include <stdio.h>

// Palettes and depths under 8 bits are expanded.
Image read_png(FILE *file, const char *path);

// Writes 8 bits a sample, or 16 if the picture has more than 8.
void write_png(FILE *file, const char *path, const Image *image);

#endif
