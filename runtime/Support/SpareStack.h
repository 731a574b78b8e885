#ifndef TORNADO_RUNTIME_SUPPORT_SPARESTACK_H
#define TORNADO_RUNTIME_SUPPORT_SPARESTACK_H

namespace tornado::runtime {

/// Makes the call on a large stack that the thread keeps for this, and must not be using already.
///
/// A driver's compiler needs megabytes, and nothing tells how much the caller has left: a fiber's
/// or a signal handler's stack may be an array on the thread's own.
void callOnSpareStack(void (*function)(void *), void *argument);

} // namespace tornado::runtime

#endif
