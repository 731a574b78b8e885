#ifndef TORNADO_RUNTIME_GUARDS_HOSTONLY_H
#define TORNADO_RUNTIME_GUARDS_HOSTONLY_H

namespace tornado::runtime {

/// Whether nothing in this process can ever run on a device. The answer is settled as the runtime
/// is loaded, so the threads of any team agree on it.
bool isHostOnly();

} // namespace tornado::runtime

#endif
