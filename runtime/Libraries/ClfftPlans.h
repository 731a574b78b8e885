#ifndef TORNADO_RUNTIME_LIBRARIES_CLFFTPLANS_H
#define TORNADO_RUNTIME_LIBRARIES_CLFFTPLANS_H

#include "Libraries/Layout.h"

namespace tornado::runtime {

/// Throws Fallback if clFFT is not installed.
void requireClfft();

/// Transforms packed elements at the start of the first buffer, in place, by a plan that is kept.
/// Only for use within `Queue::lend`. Throws Fallback if there can be no plan, and DeviceError if
/// the transform fails.
void enqueueClfft(const NativeHandles &handles, const Layout &layout, int sign);

} // namespace tornado::runtime

#endif
