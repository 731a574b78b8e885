#ifndef TORNADO_RUNTIME_FOOTPRINT_EXTREMES_H
#define TORNADO_RUNTIME_FOOTPRINT_EXTREMES_H

#include "Footprint/Bounds.h"
#include "Footprint/Value.h"

namespace tornado::runtime {

/// The least and the greatest of the signed numbers that lie `stride` bytes apart.
Range extremes(ByteRange bytes, std::size_t stride, unsigned bits);

} // namespace tornado::runtime

#endif
