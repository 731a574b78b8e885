#ifndef TORNADO_RUNTIME_SUPPORT_CORES_H
#define TORNADO_RUNTIME_SUPPORT_CORES_H

#include <sched.h>

namespace tornado::runtime {

/// Those that the calling thread may run on.
inline unsigned usableCores() {
  cpu_set_t cores;
  return sched_getaffinity(0, sizeof cores, &cores) == 0 ? CPU_COUNT(&cores) : 1;
}

} // namespace tornado::runtime

#endif
