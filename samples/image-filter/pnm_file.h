// Netpbm's grey and colour formats. A bad file ends the program with a message about `path`.
#ifndef IMAGE_FILTER_PNM_FILE_H
#define IMAGE_FILTER_PNM_FILE_H

#include "image.h"

#include <stdio.h>

// Reads P2, P3, P5 or P6.
Image read_pnm(FILE *file, const char *path);

// Writes P5 or P6, which have no place for alpha. The caller checks the stream for errors.
void write_pnm(FILE *file, const Image *image);

#endif
