// The objects whose addresses, as the compiler has found, never leave the file that made them.
// Unseen code cannot reach those.
#ifndef TORNADO_RUNTIME_HOST_UNESCAPED_H
#define TORNADO_RUNTIME_HOST_UNESCAPED_H

#include "Host/HostMemory.h"

namespace tornado::runtime {

void noteUnescapedVariable(ByteRange variable);

/// The variable or heap block at the address, or nothing if it may have escaped.
ByteRange unescapedObjectAt(std::uintptr_t address);

} // namespace tornado::runtime

#endif
