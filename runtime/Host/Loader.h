#ifndef TORNADO_RUNTIME_HOST_LOADER_H
#define TORNADO_RUNTIME_HOST_LOADER_H

#include "Support/ForkSafeMutex.h"

namespace tornado::runtime {

/// Held round dl_iterate_phdr, whose own lock a forked child would inherit locked.
inline constinit ForkSafeMutex loaderMutex;

} // namespace tornado::runtime

#endif
