#ifndef TORNADO_RUNTIME_HOST_PROTECTIONS_H
#define TORNADO_RUNTIME_HOST_PROTECTIONS_H

#include "Host/HostMemory.h"

namespace tornado::runtime {

/// For a part of the heap, of a stack or of a static array, where a program may have put guard
/// pages. It reads the list of mappings only when that seems to have changed.
bool mayHaveProtectedPages(ByteRange range);

} // namespace tornado::runtime

#endif
