// The filters. Each fills `result`, which has the shape of `source`, and leaves alpha as it is.
#ifndef IMAGE_FILTER_FILTERS_H
#define IMAGE_FILTER_FILTERS_H

#include "image.h"

// A 5x5 Gaussian.
void filter_blur(const Image *source, Image *result);

// Subtracts the Laplacian.
void filter_sharpen(const Image *source, Image *result);

// The length of the Sobel gradient.
void filter_edges(const Image *source, Image *result);

#endif
