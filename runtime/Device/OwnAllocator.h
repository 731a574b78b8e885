// A driver allocates through whatever the program has put in the place of the standard functions.
// It takes hundreds of megabytes, on threads of its own, which a pool or a counter does not expect.
#ifndef TORNADO_RUNTIME_DEVICE_OWNALLOCATOR_H
#define TORNADO_RUNTIME_DEVICE_OWNALLOCATOR_H

#include <string>

namespace tornado::runtime {

/// A general allocator that is linked in, such as jemalloc or a sanitizer's, does not count. This
/// allocates nothing, so that `malloc` itself may call it.
bool hasOwnMalloc();

/// Why no driver may start, or nothing.
std::string objectionOfAllocator();

} // namespace tornado::runtime

#endif
