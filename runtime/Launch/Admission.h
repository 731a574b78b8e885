// The first step of a launch: whether a device may have the run at all.
#ifndef TORNADO_RUNTIME_LAUNCH_ADMISSION_H
#define TORNADO_RUNTIME_LAUNCH_ADMISSION_H

#include "Launch/HostPath.h"

namespace tornado::runtime {

struct Admitted {};
using Admission = std::variant<Admitted, Stay, Fallback>;

/// Goes by the compiler's and the glue's findings, the settings, and the count of iterations, which
/// it leaves in the run.
Admission admit(Run &run);

} // namespace tornado::runtime

#endif
