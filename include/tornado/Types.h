// Small vectors, matrices, images and volumes, in the namespace tornado::types. They are ordinary
// C++11, need no runtime, and leave only their arithmetic in a kernel. See docs/types.md.
#ifndef TORNADO_TYPES_H
#define TORNADO_TYPES_H

#include "Grid.h"
#include "Matrix.h"
#include "Vector.h"

#endif
