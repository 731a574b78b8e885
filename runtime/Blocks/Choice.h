// Chooses between the host's library and a device's, where the settings leave that open.
#ifndef TORNADO_RUNTIME_BLOCKS_CHOICE_H
#define TORNADO_RUNTIME_BLOCKS_CHOICE_H

#include "Blocks/Operands.h"

namespace tornado::runtime {

/// Whether the host would be done before any device could have been asked.
bool isTooSmall(const Routine &routine);

/// By what has been measured, copies included. It does not start OpenCL.
bool prefersLibrary(const Routine &routine, const Operands &operands, const Residency &residency,
                    bool dataStays);

/// For a copy to a device that has just been made.
void noteCopySpeed(std::size_t bytes, double seconds);

} // namespace tornado::runtime

#endif
