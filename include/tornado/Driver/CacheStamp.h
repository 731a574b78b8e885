#ifndef TORNADO_DRIVER_CACHESTAMP_H
#define TORNADO_DRIVER_CACHESTAMP_H

#include "tornado/Driver/Compilation.h"

namespace tornado::driver {

/// A cache in front of the wrapper knows a compile by its command and its preprocessed text. After
/// a run of `-E` for such a cache, this adds to that text what else the object depends on.
void stampForCache(Compilation &compilation);

} // namespace tornado::driver

#endif
