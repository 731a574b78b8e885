// Threads whose variables differ may still give a loop the same values, as when each points to its
// own copy of a few flags.
#ifndef TORNADO_RUNTIME_GUARDS_LAUNCHDIGEST_H
#define TORNADO_RUNTIME_GUARDS_LAUNCHDIGEST_H

#include "Guards/Thread.h"

namespace tornado::runtime {

/// Of all that the kernel and its plan would take from the calling thread. Nothing if that cannot
/// be evaluated.
std::optional<std::uint64_t> digestOfLaunch(Thread &thread, const LoadedLoop &loop,
                                            std::span<const tornado_object> objects);

} // namespace tornado::runtime

#endif
